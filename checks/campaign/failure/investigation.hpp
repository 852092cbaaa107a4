#pragma once

#include "checks/campaign/sweep.hpp"

namespace gweiqi {

/// Repeats a fault in a new solver, shrinks it and looks for its cause. If the budget expires, the
/// failure is the best so far. Throws InternalError if two oracles disagree about the game.
Failure investigate(const ObservedFault& observed, const Campaign& campaign,
                    const SolverFactory& solver, const Budget& budget);

}  // namespace gweiqi
