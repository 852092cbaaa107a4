// A certificate as a series of words.
#pragma once

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "model/text/wording.hpp"

namespace gweiqi::auditor {

struct Rejection : std::runtime_error {
  Rejection(std::size_t line, const std::string& why)
      : std::runtime_error("line " + std::to_string(line) + ": " + why) {}
};

/// 64-bit FNV-1a of words, each followed by a space. It catches accidents; no value rests on it.
struct Digest {
  std::uint64_t state = 14695981039346656037U;

  void add(std::string_view word) {
    constexpr std::uint64_t kPrime = 1099511628211U;
    for (const char letter : word) state = (state ^ static_cast<unsigned char>(letter)) * kPrime;
    state = (state ^ ' ') * kPrime;
  }
};

class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  [[noreturn]] void reject(const std::string& why) const { throw Rejection(line_, why); }
  std::size_t line() const { return line_; }
  /// Of the words read so far.
  std::string checksum() const { return std::to_string(digest_.state); }

  bool at_end() {
    for (; !rest_.empty() && is_space(rest_[0]); rest_.remove_prefix(1)) line_ += rest_[0] == '\n';
    return rest_.empty();
  }

  std::string_view next() {
    if (at_end()) reject("the certificate is cut short");
    const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, is_space));
    rest_.remove_prefix(word.size());
    digest_.add(word);
    return word;
  }

  void expect(std::string_view wanted) {
    const std::string_view word = next();
    if (word != wanted) reject("expected " + in_quotes(wanted) + ", not " + in_quotes(word));
  }

  std::uint32_t number(std::string_view word) const {
    std::uint32_t result = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), result);
    if (error == std::errc() && end == word.data() + word.size()) return result;
    reject("expected a number below 2^32, not " + in_quotes(word));
  }

 private:
  static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

  std::string_view rest_;
  std::size_t line_ = 1;
  Digest digest_;
};

}  // namespace gweiqi::auditor
