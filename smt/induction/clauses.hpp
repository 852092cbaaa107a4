// Houdini's candidates: short clauses over at most 64 atoms, thinned out by counterexamples.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gweiqi::smt {

/// A bit for each atom.
using AtomSet = std::uint64_t;

/// It holds if one of `positive` is true or one of `negative` is false.
struct Clause {
  AtomSet positive = 0;
  AtomSet negative = 0;

  int size() const;
  bool holds_if(AtomSet true_atoms) const {
    return ((positive & true_atoms) | (negative & ~true_atoms)) != 0;
  }
  bool implies(const Clause& other) const {
    return ((positive & ~other.positive) | (negative & ~other.negative)) == 0;
  }
  bool operator==(const Clause&) const = default;
};

/// All clauses of at most `longest` literals that hold of each valuation seen so far. Only those
/// that no other one implies are listed, so at first there is just the empty clause.
class Candidates {
 public:
  static constexpr std::size_t kMostAtoms = 64;

  Candidates(std::size_t atoms, int longest) : atoms_(atoms), longest_(longest) {}

  const std::vector<Clause>& clauses() const { return clauses_; }
  void admit(AtomSet true_atoms);

 private:
  std::size_t atoms_;
  int longest_;
  std::vector<Clause> clauses_ = {Clause{}};
};

}  // namespace gweiqi::smt
