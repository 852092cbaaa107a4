#include "model/language/read_claim.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <cerrno>

#include <unistd.h>

#include "model/language/resolve.hpp"
#include "model/text/text_file.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

constexpr BuiltinTransform kBuiltins[] = {
#include "builtin_transforms.inc"
};

/// The line around `offset`, or its nearest part if it is long, and a caret under that byte.
std::string excerpt(std::string_view text, std::size_t offset) {
  constexpr std::size_t kEachSide = 90;
  const std::size_t line_begin = text.substr(0, offset).find_last_of("\r\n") + 1;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", offset), text.size());
  const std::size_t begin =
      character_start(text, std::max(line_begin + kEachSide, offset) - kEachSide);
  const std::size_t end = character_start(text, std::min(line_end, offset + kEachSide));
  const auto show = [&](std::size_t from, std::size_t to) {
    std::string part(text.substr(from, to - from));
    std::ranges::replace(part, '\t', ' ');
    return printable(part);
  };
  const std::string before = (begin > line_begin ? "  ..." : "  ") + show(begin, offset);
  return before + show(offset, end) + (end < line_end ? "...\n" : "\n") +
         std::string(columns_of(before), ' ') + '^';
}

ClaimFile parse_decoded(const std::string& text, const std::string& origin) {
  if (text.size() > kClaimFileBytes) {
    throw InputError(origin + ": larger than the size limit of " +
                     grouped(kClaimFileBytes >> 10) + " KiB for a transform");
  }
  try {
    return resolve(read_statements(text), text);
  } catch (const SyntaxError& error) {
    const std::size_t offset = error.at - text.data();
    throw InputError(place(origin, text, offset) + ": " + error.cause + '\n' +
                     excerpt(text, offset));
  }
}

}  // namespace

ClaimFile parse_claim(std::string_view text, const std::string& origin) {
  return parse_decoded(decode_text(std::string(text), origin), origin);
}

ClaimFile read_claim(const std::string& name_or_path) {
  std::vector<std::string> names;
  for (const BuiltinTransform& builtin : kBuiltins) {
    if (builtin.name == name_or_path) return parse_claim(builtin.text, name_or_path);
    names.emplace_back(builtin.name);
  }
  const bool bare = name_or_path != "-" && name_or_path.find_first_of("./") == std::string::npos;
  if (bare && access(name_or_path.c_str(), F_OK) != 0 && errno == ENOENT) {
    const std::string hint = suggestion(name_or_path, names);
    throw InputError(in_quotes(name_or_path) + " is neither a file nor a built-in transform" +
                     (hint.empty() ? " (" + joined(names, ", ") + ")" : hint));
  }
  return parse_decoded(read_text(name_or_path), origin_of(name_or_path));
}

std::span<const BuiltinTransform> builtin_transforms() { return kBuiltins; }

}  // namespace gweiqi
