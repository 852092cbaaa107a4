// A Go board as lines of text.
#pragma once

#include <map>

#include "model/go/board.hpp"

namespace gweiqi {

/// What to show at some points, in place of the stone or the dot.
using DiagramMarks = std::map<GoBoard::Point, char>;

/// A line for each row, with X for Black and O for White, and then one of column letters. The lines
/// are of one length, so that diagrams can stand side by side.
std::vector<std::string> diagram(const GoBoard& board, const DiagramMarks& marks = {});

}  // namespace gweiqi
