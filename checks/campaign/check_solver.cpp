#include <gweiqi/check_solver.hpp>

#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>

#include <fmt/format.h>

#include <cmath>

#include "checks/campaign/campaign.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {

CheckResult check_solver(const std::function<Rational(const Game&)>& solver,
                         const CheckOptions& options) {
  const auto answer = [solver](const Game& game) {
    Reply reply{.value = solver(game)};
    reply.value->canonicalize();
    return reply;
  };
  const CampaignReport report = run_campaign({.options = options}, callable_solver(answer));
  CheckResult result{.passed = report.verdict == RunVerdict::Passed,
                     .games = report.coverage.games()};
  result.report = fmt::format("{} after {} with seed {}{}\n", name_of(report.verdict),
                              counted(result.games, "game"), options.seed,
                              report.reason.empty() ? "" : ": " + report.reason);
  if (const std::optional<Failure>& failure = report.failure) {
    result.counterexample = failure->game();
    result.report += name_of(failure->fault.kind) + " on " + write_game(failure->game()) + '\n';
    for (const auto& [label, text] : failure->account()) {
      result.report += fmt::format("  {:<14}{}\n", label, text);
    }
  }
  return result;
}

Rational exact_value(double number) {
  if (!std::isfinite(number)) throw InputError(fmt::format("{} is not a finite number", number));
  return number;
}

}  // namespace gweiqi
