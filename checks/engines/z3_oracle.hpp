#pragma once

#include "checks/campaign/cases/expectation.hpp"

namespace gweiqi {

/// Z3 as a campaign's oracle. It takes the games of up to 6 vertices, or 4 under the ko rules whose
/// plays are longer.
std::optional<Expected> value_by_z3(const Game& game, const Budget& budget);

}  // namespace gweiqi
