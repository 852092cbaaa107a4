// Candidates for shrinking a transcript. Each keeps the last command, or one like it, and is
// shorter, or as long with a smaller board or fewer stones. Each function stops as soon as `offer`
// returns true, and says whether it did.
#pragma once

#include <functional>

#include "checks/referee/transcript.hpp"

namespace gweiqi {

/// Commands, and the empty board that they are for.
struct GoScript {
  GoBoard board;
  Transcript commands;
};
using OfferScript = std::function<bool(GoScript)>;
/// Whether the engine takes a board of this size.
using TakesBoard = std::function<bool(const GoBoard&)>;

/// Edits: only the moves that stand, a direct way between two boards, fewer commands.
bool offer_edits(const GoScript& script, const OfferScript& offer);

/// The same commands on a board without some of the rows and columns that they do not use. A
/// finished game uses them all, so other finished games stand in for it.
bool offer_smaller_boards(const GoScript& script, const TakesBoard& takes,
                          const OfferScript& offer);

/// Unrelated games, shortest first, that end in the same sort of capture, suicide or repeat, on
/// each small board that is no larger. Edits cannot move a fight to the
/// corner where it needs fewer stones; this search, which is bounded, can.
bool offer_short_games(const GoScript& script, const TakesBoard& takes, const OfferScript& offer);

}  // namespace gweiqi
