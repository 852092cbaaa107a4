#include "smt/induction/clauses.hpp"

#include <algorithm>
#include <bit>

namespace gweiqi::smt {

int Clause::size() const { return std::popcount(positive | negative); }

void Candidates::admit(AtomSet true_atoms) {
  std::vector<Clause> kept;
  std::vector<Clause> broken;
  for (const Clause& clause : clauses_) {
    (clause.holds_if(true_atoms) ? kept : broken).push_back(clause);
  }
  clauses_ = kept;
  // A broken clause gives way to itself with one more literal. That literal is the only one in it
  // that is now true, so no two of these imply each other.
  for (const Clause& clause : broken) {
    for (std::size_t atom = 0; atom < atoms_ && clause.size() < longest_; ++atom) {
      const AtomSet bit = AtomSet{1} << atom;
      if (((clause.positive | clause.negative) & bit) != 0) continue;
      const Clause longer{clause.positive | (bit & true_atoms),
                          clause.negative | (bit & ~true_atoms)};
      if (std::ranges::none_of(kept, [&](const Clause& other) { return other.implies(longer); })) {
        clauses_.push_back(longer);
      }
    }
  }
}

}  // namespace gweiqi::smt
