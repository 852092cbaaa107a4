#pragma once

#include <gweiqi/budget.hpp>

#include <map>

#include "model/families/hex_board.hpp"

namespace gweiqi {

/// Plain minimax for single positions of Hex, where HexGame would list them all.
class HexMinimax {
 public:
  using Cells = HexBoard::Cells;

  HexMinimax(HexBoard board, const Budget& budget) : board_(std::move(board)), meter_(budget) {}

  /// Whether the player to move, who has the stones `own`, wins. Throws LimitReached.
  bool wins(Player mover, Cells own, Cells other) {
    if (board_.joins(opponent(mover), other)) return false;

    if (const auto known = known_.find({own, other}); known != known_.end()) return known->second;
    meter_.spend();
    meter_.allocate(64);
    return known_[{own, other}] = winning_cell(mover, own, other).has_value();
  }

  std::optional<std::size_t> winning_cell(Player mover, Cells own, Cells other) {
    for (std::size_t cell = 0; cell < board_.cells(); ++cell) {
      const Cells stone = HexBoard::only(cell);
      if ((stone & (own | other)) == 0 && !wins(opponent(mover), other, own | stone)) return cell;
    }
    return std::nullopt;
  }

  std::uint64_t states() const { return meter_.spent(); }

 private:
  HexBoard board_;
  Meter meter_;
  std::map<std::pair<Cells, Cells>, bool> known_;  // The numbers of stones say whose turn it is.
};

}  // namespace gweiqi
