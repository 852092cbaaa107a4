// What all text reports share.
#pragma once

#include <gweiqi/game.hpp>

namespace gweiqi {

using Row = std::vector<std::string>;

/// The rows with their columns aligned, each line after `indent`. Colour takes no width.
std::string table(const std::vector<Row>& rows, const std::string& indent = "");

/// The words of `text` in lines of at most `width` bytes.
std::vector<std::string> wrapped(const std::string& text, std::size_t width);

/// The words as one command for a shell, quoted where they need it.
std::string shell_line(const std::vector<std::string>& words);

/// Such as "start o, per-player ko".
std::string rules_line(const Game& game);
/// A small game as rows of a label and a line, to be checked on paper.
std::vector<Row> game_rows(const Game& game);

/// The last lines of a program's standard error, under the label "stderr".
void add_errors(const std::string& errors, std::vector<Row>& rows);
/// A line for each warning, and then the standard error that goes with them.
std::string warnings_text(const std::vector<std::string>& warnings, const std::string& errors = "");

}  // namespace gweiqi
