// An arbitrary source game beside its target. The source's vertices are an uninterpreted sort, and
// the target's are a datatype with one constructor for each tag.
#pragma once

#include "smt/induction/any_game.hpp"
#include "smt/language/meaning.hpp"

namespace gweiqi::smt {

/// One of the two games, under the session's rules.
class Side {
 public:
  Side(const Rules& rules, SymbolicGame game) : rules_(rules), game_(std::move(game)) {}

  const SymbolicGame& game() const { return game_; }
  SymbolicState initial() const { return rules_.initial(game_); }
  Term is_over(const SymbolicState& state) const { return rules_.is_over(state); }
  Term allows(const SymbolicState& state, const SymbolicStep& step) const {
    return rules_.allows(game_, state, step);
  }
  SymbolicState after(const SymbolicState& state, const SymbolicStep& step) const {
    return rules_.after(game_, state, step);
  }
  SymbolicStep pass() const { return {game_.start.ctx().bool_val(true), game_.start}; }

 private:
  const Rules& rules_;
  SymbolicGame game_;
};

inline SymbolicStep move_to(const Term& vertex) { return {vertex.ctx().bool_val(false), vertex}; }

/// A state of each game.
struct States {
  SymbolicState source;
  SymbolicState target;
};

/// The session and the transform must outlive it.
class AnyPair {
 public:
  AnyPair(Session& session, const ClaimFile& transform);
  AnyPair(const AnyPair&) = delete;

  z3::context& context() const { return meaning_.context(); }
  const ClaimFile& transform() const { return meaning_.transform(); }
  const Meaning& meaning() const { return meaning_; }
  z3::sort source_vertices() const { return meaning_.source().game.start.get_sort(); }
  const Side& source() const { return source_; }
  const Side& target() const { return target_; }
  /// What `highest` and `lowest` mean, which is all that is assumed of the source.
  Term axioms() const;

  States initial() const { return {source_.initial(), target_.initial()}; }
  /// Two states that need have nothing to do with each other.
  States any_states() const;

  // Target vertices.

  Term vertex(const Spot& spot) const;
  Term has_tag(const Term& vertex, std::size_t tag) const;
  Term has_tag_among(const Term& vertex, const std::vector<std::size_t>& tags) const;
  /// The source vertex that it copies. That of a new vertex means nothing.
  Term original(const Term& vertex) const;

  // What a play pays that ends in the state.

  Term source_payoff(const SymbolicState& state) const;
  Term target_payoff(const SymbolicState& state) const;

 private:
  struct Constructor {
    z3::func_decl make;
    z3::func_decl test;
    std::optional<z3::func_decl> of;
  };

  std::vector<Constructor> declare_constructors() const;
  SymbolicGame target_game() const;
  /// The tag of a vertex that is written with its constructor.
  std::optional<std::size_t> known_tag(const Term& vertex) const;
  /// `then` at the vertex, by cases on its tag.
  Term by_tag(const Term& vertex, const std::function<Term(const Spot&)>& then) const;

  Meaning meaning_;
  std::vector<Constructor> constructors_;
  Side source_;
  Side target_;
};

}  // namespace gweiqi::smt
