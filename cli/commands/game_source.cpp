#include "cli/commands/game_source.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>

#include <filesystem>

#include "cli/commands/go_options.hpp"
#include "cli/commands/theory_families.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {

std::vector<Option> with_family_options(std::vector<Option> options) {
  for (Option option : go_options()) {
    option.help = "Go: " + option.help;
    options.push_back(option);
  }
  options.push_back({kMisereOption.name, "", "Other families: " + kMisereOption.help});
  return options;
}

GameSource game_source_of(const std::vector<std::string>& words, const Arguments& arguments) {
  const std::string name = arguments.text("GAME");
  std::error_code ignored;
  const bool is_file = words.empty() && std::filesystem::exists(name, ignored);
  const bool is_record = words.empty() && lower_case(name).ends_with(".sgf");
  const auto family = std::ranges::find(acyclic_families(), name, &AcyclicFamily::name);
  const bool is_family = !is_file && family != acyclic_families().end();
  if (!is_family && arguments.has(kMisereOption.name)) {
    throw InputError("--misere needs a family other than Go, as in: nim 3 4 5 --misere");
  }
  if (is_record) return go_position_of(name, arguments);
  if (name == "go" && !is_file) {
    if (words.size() != 1) throw InputError("go takes a size or an SGF file, as in: go 3x3");
    return go_position_of(words[0], arguments);
  }
  for (const Option& option : go_options()) {
    if (arguments.has(option.name)) throw InputError(option.name + " is for Go, as in: go 3x3");
  }
  if (is_family) return family->game(words, convention_of(arguments));
  if (!words.empty()) {
    throw InputError(in_quotes(words[0]) + " is one word too many, since " + in_quotes(name) +
                     " is not one of the families go, nim, wythoff, isaacs, one-or-two and hex");
  }
  return read_game(name);
}

}  // namespace gweiqi
