// The transform file, which docs/transforms.md describes. Readers throw InputError with the file,
// line, column and cause, and under those the line and a caret.
#pragma once

#include <string_view>

#include "model/language/claim_file.hpp"

namespace gweiqi {

inline constexpr std::size_t kClaimFileBytes = std::size_t{64} << 10;

/// `origin` stands for the file in messages.
ClaimFile parse_claim(std::string_view text, const std::string& origin = "transform");
/// The built-in transform of that name, or else the file at that path. "-" is standard input.
ClaimFile read_claim(const std::string& name_or_path);

struct BuiltinTransform {
  std::string_view name;
  std::string_view text;
};

/// The files of model/language/builtin, as they were when the program was built.
std::span<const BuiltinTransform> builtin_transforms();

}  // namespace gweiqi
