// The rules of Go that need no history: placing, capturing and scoring by area. Black is Max.
#pragma once

#include <gweiqi/game.hpp>

#include <string_view>

namespace gweiqi {

class GoBoard {
 public:
  /// Points count along the rows, top row first.
  using Point = std::size_t;
  static constexpr std::size_t kMaxPoints = 32;

  /// The empty board. Throws InputError beyond kMaxPoints.
  GoBoard(std::size_t rows, std::size_t columns);
  /// From a name like ".X./O..". Throws InputError unless that is a legal board of this size.
  GoBoard(std::size_t rows, std::size_t columns, std::string_view name);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t points() const { return rows_ * columns_; }
  std::optional<Player> stone(Point point) const;

  /// The board after a stone and its captures. Empty if the point is taken, if the move is a
  /// suicide and those are forbidden, or if it leaves the board unchanged.
  std::optional<GoBoard> after(Player player, Point point, bool suicide) const;
  /// Black's area minus White's.
  int score() const;

  std::string name() const;
  /// Distinct for distinct boards of one size.
  std::uint64_t code() const { return std::uint64_t{stones_[0]} << 32 | stones_[1]; }
  bool operator==(const GoBoard&) const = default;

  /// As in GTP: "A1" is the bottom left, and there is no column I.
  std::string point_name(Point point) const;
  Point parse_point(std::string_view text) const;

 private:
  using Set = std::uint32_t;  // A bit a point.

  Set empty() const;
  Set neighbours(Set set) const;
  /// The points of `within` that are joined through it to a neighbour of `goal`.
  Set reaching(Set within, Set goal) const;

  std::size_t rows_;
  std::size_t columns_;
  Set left_edge_ = 0;
  Set stones_[2] = {0, 0};  // Black's, then White's.
};

}  // namespace gweiqi
