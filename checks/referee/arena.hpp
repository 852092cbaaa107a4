// Where a game is played. On a small board that is everywhere. On a large one, stones that are
// placed freely are seldom captured and a board never comes back, so play is kept to pockets.
//
// A pocket is a line of points in two parts. A black wall encloses one, where only White plays, and
// a white wall the other, where only Black does, so every stone inside can be captured.
//
//     X X X O O .      With parts of 1 and 1 it is a ko. With 2 and 1, as here, it is "sending two,
//     X . . . O .      returning one", which tells the superko rules apart. Longer parts give
//     -----------      suicides and long cycles, and several pockets give double and triple kos.
#pragma once

#include <algorithm>

#include "model/core/random.hpp"
#include "model/go/board.hpp"

namespace gweiqi {

/// Up to this many points, a board is played on as a whole.
inline constexpr std::size_t kSmallBoardPoints = 16;

struct GoArena {
  using Points = std::vector<GoBoard::Point>;

  Points handicap;  ///< In order, and none or at least two.
  Points walls[2];  ///< By player: the stones to place first.
  Points cells[2];  ///< By player: where to play then.
  Points points;    ///< The cells of both, in order.
  Points far_away;  ///< For a ko threat, which changes the board and nothing else.

  std::size_t moves_for_walls() const { return 2 * std::max(walls[0].size(), walls[1].size()); }
};

GoArena whole_board_arena(const GoBoard& empty);
/// For game number `index`. On a large board: pockets in corners, on edges and far apart, a ring, a
/// patch, or all of it.
GoArena arena_for_game(const GoBoard& empty, std::uint64_t index, Random& random);
/// The same with more rings and patches, where groups of many shapes are captured.
GoArena capture_arena(const GoBoard& empty, std::uint64_t index, Random& random);
/// One pocket, and the rest of the board shared out between living groups, so that an engine finds
/// nothing else worth playing.
GoArena crowded_arena(const GoBoard& empty, Random& random);
/// Handicap stones. In every other game, if there is room, a few moves bring their board back.
GoArena handicap_arena(const GoBoard& empty, std::uint64_t index, Random& random);

}  // namespace gweiqi
