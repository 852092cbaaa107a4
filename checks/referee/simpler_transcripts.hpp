// Candidates for shrinking a transcript. Each keeps the last command, or one like it, and is
// shorter. Both functions stop as soon as `offer` returns true, and say whether it did.
#pragma once

#include <functional>

#include "checks/referee/transcript.hpp"

namespace gweiqi {

using OfferTranscript = std::function<bool(Transcript)>;

/// Edits: only the moves that stand, a direct way between two boards, fewer commands.
bool offer_edits(const Transcript& transcript, std::size_t size, const OfferTranscript& offer);

/// Unrelated games, shortest first, that end in the same sort of suicide or repeat. Edits
/// cannot move a fight to the corner where it needs fewer stones; this search, which is bounded,
/// can.
bool offer_short_games(const Transcript& transcript, std::size_t size,
                       const OfferTranscript& offer);

}  // namespace gweiqi
