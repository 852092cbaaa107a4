#include "model/go/board.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <bit>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

constexpr std::string_view kColumnLetters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

}  // namespace

GoBoard::GoBoard(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
  if (points() == 0 || points() > kMaxPoints || columns > kColumnLetters.size()) {
    throw InputError(fmt::format("a Go board has 1 to {} points, in at most {} columns", kMaxPoints,
                                 kColumnLetters.size()));
  }
  for (std::size_t row = 0; row < rows; ++row) left_edge_ |= Set{1} << (row * columns);
}

GoBoard::GoBoard(std::size_t rows, std::size_t columns, std::string_view name)
    : GoBoard(rows, columns) {
  const std::string wanted = lower_case(name);
  const std::string example = this->name();
  for (Point point = 0; point < points() && wanted.size() == example.size(); ++point) {
    const char mark = wanted[point + point / columns];
    if (mark == 'x' || mark == 'o') stones_[mark == 'o' ? 1 : 0] |= Set{1} << point;
  }
  if (lower_case(this->name()) != wanted) {
    throw InputError(fmt::format("{} is not a {}x{} board; write X and O into {}", in_quotes(name),
                                 rows, columns, example));
  }
  for (const Set stones : stones_) {
    if (reaching(stones, empty()) != stones) {
      throw InputError(in_quotes(name) + " is not a legal board: a group has no liberty");
    }
  }
}

std::optional<Player> GoBoard::stone(Point point) const {
  if ((stones_[0] >> point & 1) != 0) return Player::Max;
  if ((stones_[1] >> point & 1) != 0) return Player::Min;
  return std::nullopt;
}

GoBoard::Set GoBoard::empty() const {
  return static_cast<Set>((std::uint64_t{1} << points()) - 1) & ~(stones_[0] | stones_[1]);
}

GoBoard::Set GoBoard::neighbours(Set set) const {
  return (set << 1 & ~left_edge_) | (set & ~left_edge_) >> 1 | set << columns_ | set >> columns_;
}

GoBoard::Set GoBoard::reaching(Set within, Set goal) const {
  Set found = 0;
  for (Set more = goal; (more = neighbours(more) & within & ~found) != 0;) found |= more;
  return found;
}

std::optional<GoBoard> GoBoard::after(Player player, Point point, bool suicide) const {
  if (stone(point)) return std::nullopt;
  GoBoard next = *this;
  Set& own = next.stones_[player == Player::Max ? 0 : 1];
  Set& other = next.stones_[player == Player::Max ? 1 : 0];
  own |= Set{1} << point;
  other = reaching(other, next.empty());
  const Set alive = reaching(own, next.empty());
  if (alive != own && !suicide) return std::nullopt;
  own = alive;
  if (next == *this) return std::nullopt;
  return next;
}

int GoBoard::score() const {
  // An empty point that reaches both colours counts for both, and so cancels.
  const auto area = [&](Set stones) { return std::popcount(stones | reaching(empty(), stones)); };
  return area(stones_[0]) - area(stones_[1]);
}

std::string GoBoard::name() const {
  std::string text;
  for (Point point = 0; point < points(); ++point) {
    if (point > 0 && point % columns_ == 0) text += '/';
    text += !stone(point) ? '.' : stone(point) == Player::Max ? 'X' : 'O';
  }
  return text;
}

std::string GoBoard::point_name(Point point) const {
  return kColumnLetters[point % columns_] + std::to_string(rows_ - point / columns_);
}

GoBoard::Point GoBoard::parse_point(std::string_view text) const {
  for (Point point = 0; point < points(); ++point) {
    if (lower_case(point_name(point)) == lower_case(text)) return point;
  }
  throw InputError(fmt::format("{} is not a point of this board, which runs from A1 to {}",
                               in_quotes(text), point_name(columns_ - 1)));
}

}  // namespace gweiqi
