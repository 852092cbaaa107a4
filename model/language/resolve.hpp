#pragma once

#include "model/language/syntax.hpp"
#include "model/language/claim_file.hpp"

namespace gweiqi {

/// Looks up every word of `statements`, which were read from `text`. Throws SyntaxError unless they
/// make a well-formed transform.
ClaimFile resolve(const std::vector<Syntax>& statements, std::string_view text);

}  // namespace gweiqi
