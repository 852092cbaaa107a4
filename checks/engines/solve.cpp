#include "checks/engines/solve.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>

#include "engine/audit/audit.hpp"

namespace gweiqi {
namespace {

CertifiedSolution search_audited(const Game& game, const Budget& budget,
                                 const SearchOptions& options) {
  CertifiedSolution result = search_certified(game, budget, options);
  if (!result.solution.finished()) return result;
  const Audit verdict = audit(game, result.certificate);
  if (verdict.value != result.solution.value()) {
    throw InternalError("the search engine's certificate fails its audit: " + verdict.reason);
  }
  return result;
}

void compare_steps(const Game& game, const SolveResult& result) {
  const Player mover = game.history().size() % 2 == 0 ? game.first() : opponent(game.first());
  const auto [lowest, highest] = std::ranges::minmax_element(
      result.steps, {}, [](const StepSolution& step) { return step.solution.value(); });
  const StepSolution& best = mover == Player::Max ? *highest : *lowest;
  if (best.solution.value() != result.agreement.combined.value()) {
    throw InternalError("the value of the best move is not the value of the game");
  }
}

}  // namespace

bool SolveResult::finished() const {
  return agreement.combined.finished() &&
         std::ranges::all_of(steps, &Solution::finished, &StepSolution::solution);
}

SolveResult solve(const Game& game, const Budget& budget, const SolveRequest& request) {
  SolveResult result;
  std::vector<Engine> engines = engines_named(request.engine, request.search);
  for (Engine& engine : engines) {
    if (!request.certificate || engine.name != "search") continue;
    engine.solve = [&](const Game& same_game, const Budget& share) {
      CertifiedSolution certified = search_audited(same_game, share, request.search);
      result.certificate = std::move(certified.certificate);
      return certified.solution;
    };
  }
  result.agreement = solve_with(engines, game, budget);
  if (request.steps) {
    result.steps = search_steps(game, budget, request.search);
    if (result.finished()) compare_steps(game, result);
  }
  return result;
}

}  // namespace gweiqi
