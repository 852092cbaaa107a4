#pragma once

#include "model/language/syntax.hpp"
#include "model/language/transform.hpp"

namespace gweiqi {

/// Looks up every word of `statements`, which were read from `text`. Throws Misread unless they
/// make a well-formed transform.
Transform check_statements(const std::vector<Syntax>& statements, std::string_view text);

}  // namespace gweiqi
