#pragma once

#include <algorithm>

namespace gweiqi {

/// How often a loop goes round, given how often it usually does. A sanitizer makes each round cost
/// ten times as much, and the later rounds run the same code as the first.
constexpr int repeats(int usual) {
#ifdef GWEIQI_SANITIZED
  return std::max(usual / 5, 1);
#else
  return usual;
#endif
}

}  // namespace gweiqi
