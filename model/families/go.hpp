// Go as a gweiqi: the vertices are the legal boards, and each move belongs to its colour.
#pragma once

#include <gweiqi/game.hpp>

#include "model/go/position.hpp"

namespace gweiqi {

struct GoOptions {
  std::size_t rows = 1;
  std::size_t columns = 1;
  bool suicide = false;
  Ko ko = Ko::Positional;
  Player first = Player::Max;
  std::string position;           ///< The start, such as ".X./O..". Empty for the empty board.
  std::vector<std::string> play;  ///< The history: points such as "B1", and "pass".
};

/// Throws InputError on a bad size, position or history.
GoPosition go_position(const GoOptions& options);

/// The whole graph. Throws InputError at once on a board beyond the limits.
Game go_graph(const GoPosition& position);
inline Game go_game(const GoOptions& options) { return go_graph(go_position(options)); }

}  // namespace gweiqi
