// Where a record first breaks each of the eight rule sets. GoLine makes every ruling.
#pragma once

#include "model/go/record.hpp"

namespace gweiqi {

struct IllegalMove {
  enum class Cause : std::uint8_t {
    Occupied,
    Suicide,
    LoneSuicide,  ///< Where suicide is allowed: it leaves the board unchanged, so it is no move.
    Repeat,
  };

  std::size_t index;  ///< Moves count from 1, passes included.
  Player player;
  GoBoard::Point point;
  GoBoard before;
  Cause cause;
  /// For a repeat, the latest move after which the board stood and was barred; 0 is the start.
  std::optional<std::size_t> repeats;
  bool repeats_set_up = false;  ///< The board was set up after that move, and not made by it.
  /// A lone suicide that the rule set would allow if it counted as a pass.
  bool disputed = false;
};

/// By GoRules::index(), and empty for a rule set that allows every move.
using IllegalMoves = std::array<std::optional<IllegalMove>, kAllRuleSets.size()>;

/// Takes time in proportion to the record's length.
IllegalMoves first_illegal_moves(const GoRecord& record);

}  // namespace gweiqi
