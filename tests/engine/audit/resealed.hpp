#pragma once

#include "engine/audit/words.hpp"

namespace gweiqi {

/// The text up to its first "end", and then the right checksum, as a forger would write it. What
/// the auditor makes of that depends on the proof alone.
inline std::string resealed(std::string_view text) {
  auditor::Words words(text);
  while (!words.at_end()) {
    const std::string_view word = words.next();
    if (word != "end") continue;
    return std::string(text.data(), word.data()) + "end " + words.checksum() + '\n';
  }
  return std::string(text);
}

}  // namespace gweiqi
