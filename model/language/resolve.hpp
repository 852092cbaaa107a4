#pragma once

#include "model/language/claim_file.hpp"
#include "model/language/syntax.hpp"

namespace gweiqi {

/// Reads a part of `compose` by its name or path. Throws InputError.
using PartReader = std::function<ClaimFile(const std::string&)>;

/// Looks up every word of `statements`, which were read from `text`. Throws SyntaxError unless they
/// make a well-formed claim.
ClaimFile resolve(const std::vector<Syntax>& statements, std::string_view text,
                  const PartReader& read_part);

}  // namespace gweiqi
