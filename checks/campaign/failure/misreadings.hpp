// Common ways to get gweiqi wrong, each as the value that it gives to a game.
#pragma once

#include <gweiqi/game.hpp>

#include <functional>

namespace gweiqi {

struct Misreading {
  std::string as_if;  ///< Completes "answers as if ...".
  /// Empty if the game is too large, or makes no sense under the misreading.
  std::function<std::optional<Rational>(const Game&)> value;
};

const std::vector<Misreading>& misreadings();

}  // namespace gweiqi
