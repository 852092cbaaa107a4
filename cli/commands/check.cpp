#include "checks/campaign/shards.hpp"
#include "cli/commands/campaign_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/run_output.hpp"
#include "cli/commands/shared_options.hpp"
#include "cli/render/check_report.hpp"
#include "cli/render/picture.hpp"
#include "cli/render/text.hpp"
#include "cli/terminal.hpp"

namespace gweiqi {
namespace {

/// The command that sends the saved file again, under the same limits.
std::string replay_command(const Arguments& arguments, const std::string& file) {
  std::vector<std::string> words = {program_name(), "check", "--replay", file};
  for (const char* name : {"--with", "--ko", "--max-vertices", "--max-payoff", "--tolerance",
                           "--timeout", "--oracle", "--failures"}) {
    for (const std::string& value : arguments.list(name)) words.insert(words.end(), {name, value});
  }
  if (arguments.has("--win-loss")) words.emplace_back("--win-loss");
  words.emplace_back("--");
  for (const std::string& word : arguments.list("COMMAND")) words.push_back(word);
  return shell_line(words);
}

ExitStatus check(const Arguments& arguments) {
  Campaign campaign = campaign_of(arguments);
  campaign.progress = show_progress;
  CheckRun run{.command = arguments.list("COMMAND"),
               .seed = campaign.options.seed,
               .fingerprint = fingerprint(campaign, arguments.number("--exhaustive", 0)),
               .shard = campaign.shard};
  run.report = run_campaign(campaign, process_solver(run.command), interruptible_budget());
  if (const std::optional<Failure>& failure = run.report.failure) {
    run.saved = save_with_picture(arguments.text("--failures", kFailuresFolder),
                                  name_of(failure->fault.kind), failure->requests,
                                  {Panel::with_best_play(failure->game(), "", failure->best_play)});
    if (!run.saved.games.empty()) run.replay = replay_command(arguments, run.saved.games);
  }
  return deliver({"check", run.command, run.report.verdict, check_text(run), check_json(run)},
                 arguments);
}

}  // namespace

Command check_command() {
  using enum Option::Count;
  return {
      .name = "check",
      .summary = "Cross-check a solver in any language, and shrink the game that it gets wrong",
      .example = "gweiqi check -- python3 examples/solvers/solver.py",
      .options = {{"COMMAND", "", "The solver and its arguments, after --", AfterDashes},
                  {"--with", "LIST",
                   "Also send owners, per-player, situational, free-start, min-first,\nhistory, "
                   "fractions, huge, deep, hard; or all",
                   Many},
                  {"--ko", "K", "The solver's limits: only this ko rule,"},
                  {"--win-loss", "", "only the payoffs 0 and 1,"},
                  {"--max-vertices", "N", "at most N vertices,"},
                  {"--max-payoff", "N", "payoffs within -N and N,"},
                  {"--tolerance", "X", "values off by at most X (default 0),"},
                  {"--max-unknown", "PERCENT", "and the games that it may give up on (default 0)"},
                  kSeedOption,
                  {"--games", "N", "How many games (default 5000)"},
                  {"--time", "S", "Go on for S seconds"},
                  {"--jobs", "N", "Copies of the solver to run at once (default 1)"},
                  {"--exhaustive", "N", "Every game of up to N vertices"},
                  {"--replay", "PATH", "Only your own games: files, folders or JSON Lines", Many},
                  {"--shard", "I/N", "One share of the games, I from 0; merge the reports"},
                  {"--oracle", "O", "reference (default), or smt for Z3 on the small games"},
                  {"--timeout", "S", "CPU seconds for one game (default 5)"},
                  {"--failures", "DIR", "Saved here and replayed first (default .gweiqi/failures)"},
                  kJunitOption,
                  kJsonOption},
      .run = check};
}

}  // namespace gweiqi
