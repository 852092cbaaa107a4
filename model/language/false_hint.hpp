// Finds the play that breaks an `invariant` line. This only explains why a proof failed: whether a
// hint holds is decided by the proof's obligations.
#pragma once

#include "model/language/refutation.hpp"

namespace gweiqi {

struct FalseHint {
  Line line;
  Setting setting;
  Play steps;  ///< The entries that lead to a state in which it is false.
  std::optional<Game> target;
  Play target_steps;
  std::vector<std::string> explanation;
};

/// The claim that a hint about the source holds in every state.
ClaimFile hint_as_claim(const ClaimFile& file, const Hint& hint);

/// Plays the source, and follows each step in the target. Finds a step after which every way to
/// follow it breaks a hint that is for both players. Throws LimitReached.
std::optional<FalseHint> break_hints_side_by_side(const ClaimFile& file, const Setting& setting,
                                                  const Budget& budget);

}  // namespace gweiqi
