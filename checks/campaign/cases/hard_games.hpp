#pragma once

#include "checks/campaign/cases/case_source.hpp"
#include "model/core/random.hpp"

namespace gweiqi {

/// A game with too many plays to list, whose value is known all the same: a random game or a Go
/// position with an audited certificate, geography, a heap game, Hex, or the image of a small game
/// under proved transforms. The limits must allow a fixed start.
Case hard_case(Random& random, const GameOptions& limits, const Budget& budget);

}  // namespace gweiqi
