// The rules of model/core/rules.hpp over Z3's terms. Values, bounded claims and proofs for any size
// are all built from these four functions. The claim `encoding-agrees` tests the primitives below.
#pragma once

#include <gweiqi/game.hpp>

#include <functional>

#include "smt/solver/term.hpp"

namespace gweiqi::smt {

/// A game's graph and rules, over any sort of vertices. Payoffs play no part in the rules.
struct SymbolicGame {
  Term positional;
  Term situational;
  Term free_start;
  Term start;  ///< Under a free start, any term of the vertex sort.
  Term max_first;
  std::function<Term(const Term& v)> is_vertex;
  std::function<Term(const Term& by_max, const Term& from, const Term& to)> has_move;
};

/// A set of vertices: those of `base`, if there is one, and some that were added under a condition.
struct VertexSet {
  struct Addition {
    Term when;
    Term vertex;
  };
  std::function<Term(const Term&)> base;
  std::vector<Addition> added;

  Term contains(const Term& v) const;
  void add(const Term& when, const Term& v);
};

struct SymbolicState {
  Term placed;  ///< False until the first move of a free start; `at` means nothing until then.
  Term at;
  Term max_to_move;
  Term passed;  ///< The latest step was a pass.
  Term passed_twice;
  VertexSet barred_to_max;
  VertexSet barred_to_min;
};

struct SymbolicStep {
  Term is_pass;
  Term to;  ///< Means nothing in a pass.
};

/// The functions are virtual so that a test can break a rule and watch the proofs fail.
class Rules {
 public:
  virtual ~Rules() = default;

  virtual SymbolicState initial(const SymbolicGame& game) const;
  virtual Term is_over(const SymbolicState& state) const;
  virtual Term allows(const SymbolicGame& game, const SymbolicState& state,
                      const SymbolicStep& step) const;
  virtual SymbolicState after(const SymbolicGame& game, const SymbolicState& state,
                              const SymbolicStep& step) const;
};

}  // namespace gweiqi::smt
