#include "model/text/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace gweiqi {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// Edits that turn one word into the other, with a swap of neighbours as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        d[i][j] = i + j;
        continue;
      }
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      d[i][j] = std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
      }
    }
  }
  return d[a.size()][b.size()];
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  std::uint32_t code = lead & (0x7F >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if (!continues_character(text[i])) return 0;
    code = code << 6 | (text[i] & 0x3F);
  }
  const bool overlong = code < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
    const bool control = character < " " || (character >= "\x7F" && character < "\xC2\xA0");
    const bool reorders = (character >= "\xE2\x80\xA8" && character < "\xE2\x80\xAF") ||
                          (character > "\xE2\x81\xA5" && character <= "\xE2\x81\xA9");
    const bool banned_in_xml = character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF";
    if (length == 0 || control || reorders || banned_in_xml) {
      for (const unsigned char byte : character) shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += character;
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  std::size_t kept = std::min<std::size_t>(text.size(), 60);
  while (kept > 0 && kept < text.size() && continues_character(text[kept])) --kept;
  return '"' + printable(text.substr(0, kept)) + (kept < text.size() ? "...\"" : "\"");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at; (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string place(const std::string& origin, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return fmt::format("{}:{}:{}", origin, std::ranges::count(before, '\n') + 1,
                     line.size() - std::ranges::count_if(line, continues_character) + 1);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  constexpr std::size_t kLongestWord = 64;
  constexpr std::size_t kMostCandidates = 10'000;
  if (word.size() > kLongestWord) return "";
  const std::string* closest = nullptr;
  std::size_t best = word.size() / 3 + 1;
  for (std::size_t i = 0; i < std::min(known.size(), kMostCandidates); ++i) {
    if (known[i].size() > 2 * kLongestWord) continue;
    const std::size_t distance = edit_distance(lower_case(word), lower_case(known[i]));
    if (distance < best) {
      best = distance;
      closest = &known[i];
    }
  }
  return closest == nullptr ? "" : "; did you mean " + in_quotes(*closest) + "?";
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
  if (number != 1 && !many.empty()) return fmt::format("{} {}", grouped(number), many);
  return fmt::format("{} {}{}", grouped(number), one, number == 1 ? "" : "s");
}

std::string counted_vertices(std::uint64_t number) { return counted(number, "vertex", "vertices"); }

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string whole;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) whole += separator;
    whole += parts[i];
  }
  return whole;
}

}  // namespace gweiqi
