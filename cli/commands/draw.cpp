#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>

#include <filesystem>

#include "checks/engines/engines.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/shared_options.hpp"
#include "cli/render/picture.hpp"
#include "cli/terminal.hpp"
#include "model/text/text_file.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

std::string format_of(const std::string& path) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  if (ending == ".svg" || ending == ".png") return ending.substr(1);
  if (ending.empty() || ending == ".dot" || ending == ".gv") return "dot";
  throw InputError("--output takes a file that ends in .dot, .gv, .svg or .png, not " +
                   in_quotes(path));
}

ExitStatus draw(const Arguments& arguments) {
  constexpr double kUsualSeconds = 10;
  const std::string path = arguments.text("--output", "-");
  const std::string format = format_of(path);
  const Game game = read_game(arguments.text("GAME"));
  if (format != "dot") require_drawable(game);
  const Budget budget = Budget().within(arguments.seconds("--time-limit", kUsualSeconds));
  const Solution solution = solve_with(engines_named("search"), game, budget).combined;
  const std::string dot =
      game_dot(solution.finished() ? Panel::with_best_play(game, "", solution.play) : Panel{game});
  write_file(path, format == "dot" ? dot : laid_out(dot, format));
  if (!solution.finished()) throw LimitReached(solution.limit + ", so no best play is marked");
  return ExitStatus::Passed;
}

}  // namespace

Command draw_command() {
  return {.name = "draw",
          .summary = "Draw a game with a best play numbered, as DOT, SVG or PNG",
          .example = "gweiqi generate go 1x2 | gweiqi draw - -o go.svg",
          .options = {kGameArgument,
                      {"-o,--output", "FILE", "Its ending picks the format (default: print DOT)"},
                      {"--time-limit", "S",
                       "After S seconds (default 10), draw without a best play\nand exit with 3"}},
          .run = draw};
}

}  // namespace gweiqi
