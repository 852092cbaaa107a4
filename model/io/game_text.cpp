#include "model/io/game_text.hpp"

#include "model/io/dot_game.hpp"
#include "model/io/dot_tokens.hpp"
#include "model/io/game_draft.hpp"
#include "model/io/json_events.hpp"
#include "model/io/json_game.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

constexpr char kSpace[] = " \t\r\n";

/// Whether the line is blank, or only a comment.
bool says_nothing(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(kSpace), line.size()));
  if (line.empty() || line.starts_with("//")) return true;
  const std::size_t end = line.starts_with("/*") ? line.find("*/", 2) : std::string_view::npos;
  return end != std::string_view::npos &&
         line.find_first_not_of(kSpace, end + 2) == std::string_view::npos;
}

bool is_one_json_value(std::string_view text) {
  try {
    read_json(text, [](const JsonEvent& /*event*/) {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Game GameText::parse(const std::string& origin) const {
  const std::string_view text = file.substr(begin, size);
  try {
    if (text.find_first_not_of(kSpace) == std::string_view::npos) throw InputError("it is empty");
    return is_dot(text) ? parse_dot_game(text) : parse_json_game(text);
  } catch (const PlacedError& error) {
    throw InputError(place(origin, file, begin + error.offset) + ": " + error.what());
  } catch (const InputError& error) {
    const std::string where = text.size() == file.size() ? "" : ':' + std::to_string(line);
    throw InputError(origin + where + ": " + error.what());
  }
}

bool begins_like_a_game(std::string_view file) {
  return DotTokens(file).next().is_mark("{") || is_dot(file);
}

std::vector<GameText> split_games(std::string_view file) {
  std::vector<GameText> lines;
  for (std::size_t begin = 0, line = 1; begin < file.size(); ++line) {
    const std::string_view text = file.substr(begin, file.find('\n', begin) - begin);
    if (!says_nothing(text)) {
      if (lines.empty() && !is_one_json_value(text)) break;
      lines.push_back({file, begin, text.size(), line});
    }
    begin += text.size() + 1;
  }
  if (lines.empty()) return {{file}};
  return lines;
}

}  // namespace gweiqi
