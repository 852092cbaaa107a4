#pragma once

#include "checks/campaign/failure/trials.hpp"

namespace gweiqi {

/// Shrinks the failure's requests, and records how minimal they are. The failure is kept up to
/// date, so it is the best so far if the budget ends this with LimitReached.
void minimise(Failure& failure, const GameOptions& limits, std::uint64_t seed, Trials& trials);

}  // namespace gweiqi
