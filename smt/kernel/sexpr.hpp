// S-expressions, as SMT-LIB writes them but with no quoted symbols and no strings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gweiqi::smt {

struct Sexpr {
  std::string atom;  ///< Empty for a list.
  std::vector<Sexpr> items;

  /// Throws InternalError if it is no list of that many items.
  const Sexpr& operator[](std::size_t index) const;
  /// Whether it is a list that begins with this word.
  bool is(std::string_view head) const { return !items.empty() && items[0].atom == head; }
  /// In lines of about 100 columns, each after the first indented so far.
  std::string text(std::size_t indent = 2) const;
};

/// Throws InternalError unless the text is a series of whole S-expressions and comments.
std::vector<Sexpr> read_sexprs(std::string_view text);

/// The commands, less each define-fun that neither `rest` nor a later one that is kept mentions.
std::string without_unused(const std::vector<std::string>& commands, const std::string& rest);

}  // namespace gweiqi::smt
