// Records of Go in the Smart Game Format, FF[4].
#pragma once

#include "model/go/record.hpp"

namespace gweiqi {

/// The main lines of a file's games, one at a time. Each InputError names the origin, the line and
/// column, and the cause.
class SgfReader {
 public:
  /// Throws InputError if `bytes` hold no game.
  SgfReader(std::string bytes, std::string origin);

  bool done() const { return at_ == file_.size(); }
  /// How many games have been read or skipped.
  std::size_t games() const { return games_; }
  /// Both require !done(). A game that is skipped need only be well-formed SGF.
  GoRecord next();
  void skip();

  /// What the user should know about how the latest game was read, or nothing.
  const std::string& warning() const { return warning_; }

 private:
  std::optional<GoRecord> read_game_tree(bool wanted);

  std::string origin_;
  std::string file_;
  std::size_t at_;
  std::size_t games_ = 0;
  std::string warning_;
};

/// Whether anything in the text opens an SGF game.
bool has_sgf_game(std::string_view text);

/// The line as a file in UTF-8, with `comment` on its first node.
std::string write_sgf(const GoLine& line, const std::string& comment);

}  // namespace gweiqi
