#include "model/go/board.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

constexpr std::string_view kColumnLetters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
constexpr std::size_t kMostGoPoints = GoBoard::kLongestSide * GoBoard::kLongestSide;

}  // namespace

GoBoard::GoBoard(std::size_t rows, std::size_t columns) : columns_(columns) {
  if (std::min(rows, columns) == 0 || std::max(rows, columns) > kLongestSide) {
    throw InputError(fmt::format("a Go board has 1 to {} rows and columns, not {}x{}", kLongestSide,
                                 rows, columns));
  }
  marks_.assign(rows * columns, kEmpty);
}

GoBoard::GoBoard(std::size_t rows, std::size_t columns, std::string_view name)
    : GoBoard(rows, columns) {
  const std::string wanted = lower_case(name);
  for (Point point = 0; point < points() && wanted.size() == points() + rows - 1; ++point) {
    const char mark = wanted[point + point / columns];
    if (mark == 'x' || mark == 'o') marks_[point] = mark == 'x' ? kBlack : kWhite;
  }
  if (lower_case(this->name()) != wanted) {
    throw InputError(fmt::format("{} is not a {}x{} board; write X and O into {}", in_quotes(name),
                                 rows, columns, GoBoard(rows, columns).name()));
  }
  for (Point point = 0; point < points(); ++point) {
    if (stone(point) && !reaches(point, kEmpty)) {
      throw InputError(fmt::format("{} is not a legal board: the group at {} has no liberty",
                                   in_quotes(name), point_name(point)));
    }
  }
}

std::size_t GoBoard::stones(Player player) const {
  return std::ranges::count(marks_, player == Player::Max ? kBlack : kWhite);
}

std::vector<GoBoard::Point> GoBoard::group(Point point) const {
  std::vector<Point> members = {point};
  std::bitset<kMostGoPoints> seen;
  seen[point] = true;
  for (std::size_t i = 0; i < members.size(); ++i) {
    for_neighbours(members[i], [&](Point next) {
      if (marks_[next] == marks_[point] && !seen[next]) members.push_back(next);
      seen[next] = true;
    });
  }
  return members;
}

bool GoBoard::reaches(Point point, char mark) const {
  std::array<std::uint16_t, kMostGoPoints> open;
  std::bitset<kMostGoPoints> seen;
  std::size_t left = 0;
  open[left++] = point;
  seen[point] = true;
  bool found = false;
  while (left > 0 && !found) {
    for_neighbours(open[--left], [&](Point next) {
      found = found || marks_[next] == mark;
      if (marks_[next] == marks_[point] && !seen[next]) open[left++] = next;
      seen[next] = true;
    });
  }
  return found;
}

void GoBoard::remove_group(Point point) {
  for (const Point member : group(point)) marks_[member] = kEmpty;
}

std::optional<GoBoard> GoBoard::after(Player player, Point point, bool suicide) const {
  if (stone(point)) return std::nullopt;
  GoBoard next = *this;
  next.marks_[point] = player == Player::Max ? kBlack : kWhite;
  // Two groups of one colour never touch, so taking one off gives no liberty to another.
  for_neighbours(point, [&](Point other) {
    if (next.stone(other) == opponent(player) && !next.reaches(other, kEmpty)) {
      next.remove_group(other);
    }
  });
  if (next.reaches(point, kEmpty)) return next;
  if (!suicide) return std::nullopt;
  next.remove_group(point);
  return next == *this ? std::nullopt : std::optional(next);
}

int GoBoard::score() const {
  // An empty point that reaches both colours counts for both, and so cancels.
  int score = 0;
  for (Point point = 0; point < points(); ++point) {
    const auto counts_for = [&](char mark) {
      return marks_[point] == mark || (!stone(point) && reaches(point, mark)) ? 1 : 0;
    };
    score += counts_for(kBlack) - counts_for(kWhite);
  }
  return score;
}

GoBoard::Point GoBoard::image(Point point, unsigned symmetry) const {
  std::size_t row = point / columns_;
  std::size_t column = point % columns_;
  if ((symmetry & 1) != 0) column = columns_ - 1 - column;
  if ((symmetry & 2) != 0) row = rows() - 1 - row;
  if ((symmetry & 4) != 0) std::swap(row, column);
  return row * columns_ + column;
}

GoBoard GoBoard::image(unsigned symmetry) const {
  GoBoard result = *this;
  for (Point point = 0; point < points(); ++point) {
    result.marks_[image(point, symmetry)] = marks_[point];
  }
  return result;
}

std::string GoBoard::name() const {
  std::string text = marks_.substr(0, columns_);
  for (Point row = columns_; row < points(); row += columns_) {
    text.append(1, '/').append(marks_, row, columns_);
  }
  return text;
}

std::string GoBoard::point_name(Point point) const {
  return kColumnLetters[point % columns_] + std::to_string(rows() - point / columns_);
}

GoBoard::Point GoBoard::parse_point(std::string_view text) const {
  const std::string wanted = lower_case(text);
  std::size_t row = 0;
  if (!text.empty()) std::from_chars(text.data() + 1, text.data() + text.size(), row);
  for (std::size_t column = 0; column < columns_ && row >= 1 && row <= rows(); ++column) {
    const Point point = (rows() - row) * columns_ + column;
    if (lower_case(point_name(point)) == wanted) return point;
  }
  throw InputError(fmt::format("{} is not a point of this board, which runs from A1 to {}",
                               in_quotes(text), point_name(columns_ - 1)));
}

}  // namespace gweiqi
