// What a transform's lines mean, as Z3 terms. The bounded search and the proofs share this reading.
#pragma once

#include <gweiqi/budget.hpp>

#include "model/language/claim_file.hpp"
#include "smt/rules/finite_game.hpp"

namespace gweiqi::smt {

using VertexFunction = std::function<Term(const Term& vertex)>;

/// All that a transform can ask about its source. The amounts are reals or, if the transform only
/// passes them on, Booleans.
struct SymbolicSource {
  SymbolicGame game;
  VertexFunction payoff;
  Term highest;
  Term lowest;
  Term empty;
  std::function<Term(const VertexFunction& holds)> exists;
};

/// A source of known size, with one payoff for each vertex.
SymbolicSource finite_source(const FiniteGame& game, const Terms& payoffs, const Term& empty);

Term real_number(z3::context& context, const Rational& number);

/// A target vertex of a known tag. A new vertex ignores `of`.
struct Spot {
  std::size_t tag;
  Term of;
};

/// The transform must outlive it. Terms can be large, so building one may throw LimitReached.
class Meaning {
 public:
  Meaning(const ClaimFile& transform, SymbolicSource source, const Budget& budget)
      : transform_(transform), source_(std::move(source)), budget_(budget) {}

  const ClaimFile& transform() const { return transform_; }
  const SymbolicSource& source() const { return source_; }
  z3::context& context() const { return source_.empty.ctx(); }
  bool copies(std::size_t tag) const { return transform_.tags[tag].copies; }

  Spot start() const { return {transform_.start.tag, source_.game.start}; }
  Term payoff(const Spot& spot) const;
  /// Whether `line` gives a move between these two, to whichever player.
  Term gives(const MoveLine& line, const Spot& from, const Spot& to) const;
  Term has_move(const Term& by_max, const Spot& from, const Spot& to) const;

 private:
  void keep_to_budget() const;
  Term vertex(const Variable& variable, const Terms& binding) const;
  Term amount(const Amount& amount, const Terms& binding) const;
  Term holds(const Condition& condition, const Terms& binding) const;

  const ClaimFile& transform_;
  SymbolicSource source_;
  Budget budget_;
};

}  // namespace gweiqi::smt
