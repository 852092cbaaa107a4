// The words that name a game for `solve`, `audit` and `count`: a file, or a family and its size.
#pragma once

#include <variant>

#include "cli/command.hpp"
#include "model/go/position.hpp"

namespace gweiqi {

/// Go stays a position, since its graph may be too large to build.
using GameSource = std::variant<Game, GoPosition>;

inline const Option kGameOrFamily{"GAME", "",
                                  "A game file, an SGF file, or - for standard input; or a family "
                                  "of\ngenerate: go, nim, wythoff, isaacs, one-or-two or hex"};
inline const Option kFamilyArguments{"ARG", "", "After a family, its size or its heaps",
                                     Option::Count::Many};

/// `options`, and then those that only a family takes.
std::vector<Option> with_family_options(std::vector<Option> options);

/// From GAME, the words that follow it, and those options.
GameSource game_source_of(const std::vector<std::string>& words, const Arguments& arguments);

}  // namespace gweiqi
