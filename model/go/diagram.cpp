#include "model/go/diagram.hpp"

#include <fmt/format.h>

namespace gweiqi {

std::vector<std::string> diagram(const GoBoard& board, const DiagramMarks& marks) {
  const auto symbol = [&](GoBoard::Point point) {
    if (const auto mark = marks.find(point); mark != marks.end()) return mark->second;
    if (!board.stone(point)) return '.';
    return board.stone(point) == Player::Max ? 'X' : 'O';
  };
  const std::size_t margin = std::to_string(board.rows()).size();
  std::vector<std::string> lines;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    std::string& line = lines.emplace_back(fmt::format("{:>{}}", board.rows() - row, margin));
    for (std::size_t column = 0; column < board.columns(); ++column) {
      line += {' ', symbol(row * board.columns() + column)};
    }
  }
  std::string& letters = lines.emplace_back(margin, ' ');
  for (std::size_t column = 0; column < board.columns(); ++column) {
    letters += {' ', board.point_name(column).front()};
  }
  return lines;
}

}  // namespace gweiqi
