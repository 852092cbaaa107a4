// The two arguments for any size. Each takes any relation at all, and is sound if its obligations
// hold; the reasons open bisimulation.cpp and simulation.cpp.
#pragma once

#include "smt/induction/relation.hpp"

namespace gweiqi::smt {

/// The hypotheses must have a model and imply the goal, whatever the constants in them stand for.
struct Obligation {
  std::string name;
  Terms hypotheses;
  Term goal;
};

/// Says whether an obligation holds. An argument stops at the first that does not, and otherwise
/// returns true.
using Discharge = std::function<bool(const Obligation&)>;

/// The plays match one to one, with equal payoffs.
bool bisimulation(const AnyPair& pair, const Relation& relation, const Discharge& holds);

/// Each of `players` does at least as well in the target as in the source, looking `depth` steps
/// ahead. Throws LimitReached if the obligations would be too large.
bool simulation(const AnyPair& pair, const Relation& relation, const std::vector<Player>& players,
                std::size_t depth, const Discharge& holds);

}  // namespace gweiqi::smt
