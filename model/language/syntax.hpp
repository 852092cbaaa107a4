// The shape of a transform file, before any of its words is looked up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gweiqi {

/// A piece of the file. Its text points into the file, which gives its place.
struct Syntax {
  enum class Kind {
    // Statements, in the order in which a file usually has them.
    Name,       ///< A Word.
    From,       ///< Words.
    To,         ///< Words.
    Preserves,  ///< Words.
    Vertex,     ///< A Call, then a Call or a Number.
    Start,      ///< A Call.
    Move,       ///< Perhaps a Word, two Calls, perhaps an Or.
    // Conditions. A Call is one too.
    Or,
    And,
    Not,
    Exists,   ///< A Word and an Or.
    Compare,  ///< A Word, the operator, between two Calls or Numbers.
    // Leaves.
    Call,  ///< A Word, then one for each argument.
    Number,
    Word,
  };

  Kind kind;
  std::string_view text;
  std::vector<Syntax> parts;
};

/// An error in a transform file, at a place in its text.
struct SyntaxError {
  const char* at;
  std::string cause;
};

/// The file's statements. Throws SyntaxError.
std::vector<Syntax> read_statements(std::string_view text);

}  // namespace gweiqi
