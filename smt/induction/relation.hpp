// A relation between states of the source and of the target, which a proof uses as its invariant.
#pragma once

#include "smt/induction/games.hpp"
#include "smt/induction/clauses.hpp"

namespace gweiqi::smt {

/// It holds if the two states are aligned, and each clause is true of every source vertex x.
///
/// Aligned states have the same player to move and the same passes pending. The target's token is
/// on a copy of the source's vertex with one of the resting tags, or both are still at the outset.
class Relation {
 public:
  Relation(const AnyPair& pair, std::vector<std::size_t> resting_tags);

  Term holds(const States& states) const;
  /// Whether a target vertex has a resting tag. The others are on the way between two that do.
  Term rests_at(const Term& vertex) const { return pair_.has_tag_among(vertex, resting_); }

  /// What the clauses speak of, at vertex x.
  Terms atoms(const States& states, const Term& x) const;
  std::size_t atom_count() const { return atoms_.size(); }
  Term clauses_hold(const Terms& atoms) const;

  std::vector<std::string> in_words() const;

  std::vector<Clause> clauses;

 private:
  struct Atom {
    std::string if_true;
    std::string if_false;
    std::function<Term(const States&, const Term& x)> term;
  };

  void add_atom(const std::string& subject, const std::string& rest, decltype(Atom::term) term);
  void add_bars(const std::string& name, Ko ko, SymbolicState States::*side,
                const VertexFunction& vertex);
  bool starts_anew() const { return !pair_.meaning().copies(pair_.transform().start.tag); }
  Term aligned(const States& states) const;
  std::string alignment_in_words() const;
  std::vector<std::string> phrases(AtomSet atoms, bool truth) const;

  const AnyPair& pair_;
  std::vector<std::size_t> resting_;
  std::vector<Atom> atoms_;
};

}  // namespace gweiqi::smt
