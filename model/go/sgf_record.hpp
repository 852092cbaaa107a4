// What the properties on an SGF game's main line mean.
#pragma once

#include "model/go/record.hpp"
#include "model/go/sgf_syntax.hpp"

namespace gweiqi {

/// Throws PlacedError if they are no game of Go, leave it in doubt, or are beyond the limits.
GoRecord record_of(const std::vector<SgfValue>& main_line);

}  // namespace gweiqi
