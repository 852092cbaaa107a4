#pragma once

#include "model/core/random.hpp"
#include "model/go/position.hpp"

namespace gweiqi {

/// Up to `most` more moves at random.
inline GoPosition played_on(GoPosition position, std::size_t most, Random& random) {
  for (std::size_t left = random.below(most + 1); left > 0; --left) {
    const GoMove move = random.pick(position.moves());
    if (!position.is_ended_by(move)) position.play(move);
  }
  return position;
}

/// Under any rules, and often from a set-up board or with White first.
inline GoPosition random_position(std::size_t rows, std::size_t columns, Random& random) {
  const Ko ko = random.pick(kKoRules);
  const bool suicide = random.percent(50);
  GoPosition position(GoBoard(rows, columns), Player::Max, ko, suicide);
  if (random.percent(40)) {
    position = {played_on(position, 4, random).board(), random.pick(kPlayers), ko, suicide};
  }
  return played_on(position, 3 * rows * columns, random);
}

}  // namespace gweiqi
