#include "checks/campaign/cases/stored_games.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <memory>

#include "model/io/game_text.hpp"
#include "model/text/text_file.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

namespace fs = std::filesystem;

/// By its name, or else by how it begins. Pictures, notes and unfinished files are left alone.
bool holds_games(const fs::path& file) {
  const std::string ending = lower_case(file.extension().string());
  for (const char* known : {".json", ".jsonl", ".ndjson", ".dot", ".gv"}) {
    if (ending == known) return true;
  }
  try {
    return ending != ".part" && fs::is_regular_file(file) && begins_like_a_game(read_text(file));
  } catch (const InputError&) {  // It is no text.
    return false;
  }
}

std::vector<std::string> files_at(const std::string& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (!entry.is_directory() && holds_games(entry.path())) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// Games stay text until they are wanted, which takes a tenth of the memory.
struct Library {
  struct Entry {
    const std::string* origin;
    GameText text;

    std::string place() const { return fmt::format("{}:{}", *origin, text.line); }
  };

  std::deque<std::string> strings;  // What the entries point into.
  std::vector<Entry> entries;
};

}  // namespace

CaseSource stored_cases(const std::vector<std::string>& paths, Stage stage,
                        const GameFilter& filter) {
  const auto library = std::make_shared<Library>();
  for (const std::string& path : paths) {
    for (const std::string& file : files_at(path)) {
      const std::string& origin = library->strings.emplace_back(origin_of(file));
      for (const GameText& text : split_games(library->strings.emplace_back(read_text(file)))) {
        const Library::Entry entry{&origin, text};
        const Game game = text.parse(origin);
        try {
          if (filter(game)) library->entries.push_back(entry);
        } catch (const InputError& error) {
          throw InputError(entry.place() + ": " + error.what());
        }
      }
    }
  }
  const auto at = [library, stage](std::uint64_t slot) {
    const Library::Entry& entry = library->entries[slot];
    GameSpec spec = entry.text.parse(*entry.origin).spec();
    spec.names.clear();
    return Case{.game = Game(std::move(spec)), .stage = stage, .origin = entry.place()};
  };
  return {library->entries.size(), at};
}

std::string save_games(const std::string& folder, const std::string& label,
                       std::span<const Game> games) {
  std::string text;
  for (const Game& game : games) text += write_game(game) + '\n';
  const std::string name =
      label + '-' + digest(text).substr(0, 8) + (games.size() > 1 ? ".jsonl" : ".json");
  std::string path = fs::path(folder) / name;
  make_folder(folder);
  write_file(path, text);
  return path;
}

std::string digest(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

}  // namespace gweiqi
