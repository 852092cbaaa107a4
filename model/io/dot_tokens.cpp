#include "model/io/dot_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "model/io/game_draft.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

bool is_name_byte(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || std::isalnum(byte) != 0 || c == '_' || c == '.';
}

}  // namespace

bool DotTokens::take(std::string_view prefix) {
  const bool found = text_.substr(at_).starts_with(prefix);
  if (found) at_ += prefix.size();
  return found;
}

void DotTokens::skip_space() {
  for (;;) {
    const std::size_t begin = at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    if (take("//") || take("#")) {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (take("/*")) {
      at_ = text_.find("*/", at_);
      if (at_ == std::string_view::npos) throw PlacedError("this comment is never closed", begin);
      at_ += 2;
    } else {
      return;
    }
  }
}

std::string DotTokens::quoted() {
  const std::size_t begin = at_++;
  std::string text;
  while (!take("\"")) {
    if (at_ == text_.size()) throw PlacedError("this string is never closed", begin);
    if (take("\\\"")) {
      text += '"';
    } else if (take("\\\\")) {
      text += "\\\\";
    } else if (take("\r\n")) {
      text += '\n';
    } else if (!take("\\\n") && !take("\\\r\n")) {
      text += text_[at_++];
    }
  }
  return text;
}

std::string DotTokens::html() {
  const std::size_t begin = at_++;
  for (std::size_t depth = 1; depth > 0; ++at_) {
    if (at_ == text_.size()) throw PlacedError("this < is never closed", begin);
    if (text_[at_] == '<') ++depth;
    if (text_[at_] == '>') --depth;
  }
  return std::string(text_.substr(begin + 1, at_ - begin - 2));
}

DotToken DotTokens::next() {
  using enum DotToken::Kind;
  skip_space();
  const std::size_t begin = at_;
  if (at_ == text_.size()) return {End, "", begin};
  if (take("->") || take("--")) return {Arrow, "", begin};
  if (text_[at_] == '"' || text_[at_] == '<') {
    std::string text;
    do {  // "a" + "b" is one name.
      skip_space();
      if (at_ == text_.size() || (text_[at_] != '"' && text_[at_] != '<')) break;
      text += text_[at_] == '"' ? quoted() : html();
      skip_space();
    } while (take("+"));
    return {Name, std::move(text), begin};
  }
  if (!take("-") && !is_name_byte(text_[at_])) return {Mark, std::string(1, text_[at_++]), begin};
  while (at_ < text_.size() && is_name_byte(text_[at_])) ++at_;
  const std::string_view word = text_.substr(begin, at_ - begin);
  for (const char* keyword : {"strict", "graph", "digraph", "subgraph", "node", "edge"}) {
    if (word.size() <= 8 && lower_case(word) == keyword) return {Keyword, keyword, begin};
  }
  return {Name, std::string(word), begin};
}

std::string dot_string(std::string_view text) {
  constexpr std::size_t kLongestPiece = 4'000;  // cgraph's scanner has a buffer of 16 KiB.
  const std::string escaped = replaced(printable(replaced(text, "\\", "\\\\")), "\"", "\\\"");
  std::string quoted = "\"";
  for (std::size_t i = 0, piece = 0; i < escaped.size(); ++i, ++piece) {
    const bool after_letter = i > 0 && std::isalnum(escaped[i - 1] & 0xFF) != 0;
    if (piece >= kLongestPiece && after_letter) {
      quoted += "\\\n";
      piece = 0;
    }
    // cgraph keeps the names that begin with % for itself.
    quoted += i == 0 && escaped[i] == '%' ? "\\x25" : std::string(1, escaped[i]);
  }
  return quoted + '"';
}

std::string dot_unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    unsigned char byte = 0;
    if (text.starts_with("\\x") && text.size() >= 4 &&
        std::from_chars(&text[2], &text[2] + 2, byte, 16).ptr == &text[2] + 2) {
      plain += static_cast<char>(byte);
      text.remove_prefix(4);
    } else {
      plain += text.front();
      text.remove_prefix(text.starts_with("\\\\") ? 2 : 1);
    }
  }
  for (std::string_view rest = plain; !rest.empty(); rest.remove_prefix(utf8_length(rest))) {
    if (utf8_length(rest) == 0) throw InputError(in_quotes(plain) + " is not UTF-8 text");
  }
  return plain;
}

}  // namespace gweiqi
