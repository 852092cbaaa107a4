#pragma once

#include "engine/search/strategy_log.hpp"

namespace gweiqi::engine {

/// The text that docs/certificates.md describes. `max` and `min` are the answers at the root, or
/// empty for a player to whom no payoff is worse than the value.
std::string write_certificate(const Arena& arena, const StrategyLog& log, Rank value,
                              std::optional<Answer> max, std::optional<Answer> min);

}  // namespace gweiqi::engine
