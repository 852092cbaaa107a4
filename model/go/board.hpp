// The rules of Go that need no history: placing, capturing and scoring by area. Black is Max.
// The auditor trusts this file, so it is written to be checked by eye and not for speed.
#pragma once

#include <gweiqi/game.hpp>

#include <string_view>

namespace gweiqi {

class GoBoard {
 public:
  /// Points count along the rows, top row first.
  using Point = std::size_t;
  static constexpr std::size_t kLongestSide = 25;

  /// The empty board. Throws InputError unless each side is 1 to kLongestSide.
  GoBoard(std::size_t rows, std::size_t columns);
  /// From a name like ".X./O..". Throws InputError unless that is a legal board of this size.
  GoBoard(std::size_t rows, std::size_t columns, std::string_view name);

  std::size_t rows() const { return marks_.size() / columns_; }
  std::size_t columns() const { return columns_; }
  std::size_t points() const { return marks_.size(); }
  std::optional<Player> stone(Point point) const {
    if (marks_[point] == kEmpty) return std::nullopt;
    return marks_[point] == kBlack ? Player::Max : Player::Min;
  }
  std::size_t stones(Player player) const;
  /// Calls `visit` on each point that shares a line with this one and is next to it.
  template <typename Visit>
  void for_neighbours(Point point, const Visit& visit) const {
    const std::size_t column = point % columns_;
    if (point >= columns_) visit(point - columns_);
    if (column > 0) visit(point - 1);
    if (column + 1 < columns_) visit(point + 1);
    if (point + columns_ < points()) visit(point + columns_);
  }
  /// The points that are joined to this one through its own colour, or through empty points.
  std::vector<Point> group(Point point) const;

  /// The board after a stone and its captures. Empty if the point is taken, if the move is a
  /// suicide and those are forbidden, or if it leaves the board unchanged.
  std::optional<GoBoard> after(Player player, Point point, bool suicide) const;
  /// Black's area minus White's.
  int score() const;

  /// The symmetries are numbered from 0, which changes nothing. Of a number's bits, 1 swaps left
  /// and right, 2 then swaps top and bottom, and 4, on a square board, then swaps rows and columns.
  unsigned symmetries() const { return rows() == columns_ ? 8 : 4; }
  Point image(Point point, unsigned symmetry) const;
  GoBoard image(unsigned symmetry) const;

  std::string name() const;
  bool operator==(const GoBoard&) const = default;
  struct Hash {
    std::size_t operator()(const GoBoard& board) const {
      return std::hash<std::string>()(board.marks_);
    }
  };

  /// As in GTP: "A1" is the bottom left, and there is no column I.
  std::string point_name(Point point) const;
  Point parse_point(std::string_view text) const;

 private:
  static constexpr char kEmpty = '.';
  static constexpr char kBlack = 'X';
  static constexpr char kWhite = 'O';

  /// Whether the group at `point` touches a point with this mark.
  bool reaches(Point point, char mark) const;
  void remove_group(Point point);

  std::size_t columns_;
  std::string marks_;  // One a point.
};

}  // namespace gweiqi
