#pragma once

#include "checks/campaign/failure/trials.hpp"

namespace gweiqi {

/// Adds the causes that further games bear out to a shrunk failure, as they are found. One game
/// fits many stories, so none is named on the strength of the counterexample alone.
void diagnose(Failure& failure, const GameOptions& limits, const Campaign& campaign,
              Trials& trials);

/// For a position that fails alone: the cause that further positions bear out, or nothing.
std::string diagnose_position(const Position& position, const Campaign& campaign, Trials& trials);

}  // namespace gweiqi
