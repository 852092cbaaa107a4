#pragma once

#include "model/language/read_claim.hpp"
#include "model/text/text_file.hpp"

namespace gweiqi {

inline std::string builtin_text(const std::string& name) {
  return read_text(GWEIQI_SOURCE_DIR "/model/language/builtin/" + name + ".transform");
}

/// A built-in transform with the first `before` in its file replaced by `after`.
inline ClaimFile edited(const std::string& name, const std::string& before,
                        const std::string& after) {
  std::string text = builtin_text(name);
  return parse_claim(text.replace(text.find(before), before.size(), after));
}

/// A transform between plain games that copies each vertex as s(v), with these further lines.
inline ClaimFile plain_with(const std::string& claim, const std::string& lines) {
  return parse_claim("transform t\nfrom positional\nto positional owners\npreserves " + claim +
                         "\nvertex s(v) pays payoff(v)\nstart s(start)\n" + lines);
}

}  // namespace gweiqi
