#pragma once

#include "checks/campaign/failure/trials.hpp"

namespace gweiqi {

/// Adds the causes that further games bear out to a shrunk failure, as they are found. One game
/// fits many stories, so none is named on the strength of the counterexample alone.
void diagnose(Failure& failure, const GameOptions& limits, double timeout, Trials& trials);

}  // namespace gweiqi
