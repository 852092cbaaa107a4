// Every small game in turn, for a law that random tests would pass by luck.
#pragma once

#include <gweiqi/variants.hpp>

#include <functional>

namespace gweiqi {

struct EveryGame {
  std::size_t max_vertices = 4;
  Variants variants = {};
  std::size_t payoff_levels = 3;  ///< The payoffs are 0, 1 and so on, below this.
  /// Unless set, games that differ only in how their vertices are numbered count as one.
  bool every_numbering = false;
};

struct EveryGameResult {
  std::uint64_t games = 0;             ///< For which the law held.
  std::optional<Game> counterexample;  ///< With the fewest vertices, and then the fewest moves.
};

/// Throws InputError if there is no such game, and LimitReached if they are too many to list.
EveryGameResult check_every_game(const EveryGame& games,
                                 const std::function<bool(const Game&)>& law);

}  // namespace gweiqi
