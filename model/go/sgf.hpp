// Records of Go in the Smart Game Format, FF[4].
#pragma once

#include "model/go/line.hpp"

namespace gweiqi {

/// The line as a file in UTF-8, with `comment` on its first node.
std::string write_sgf(const GoLine& line, const std::string& comment);

}  // namespace gweiqi
