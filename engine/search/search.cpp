#include "engine/search/search.hpp"

#include <gweiqi/error.hpp>

#include "engine/search/attractor.hpp"
#include "engine/search/certificate.hpp"
#include "engine/search/stored_graph.hpp"
#include "engine/search/value_search.hpp"

namespace gweiqi {
namespace engine {
namespace {

/// Takes the bounds that need no search, and searches for the rest.
CertifiedSolution search_stored(const Game& game, Play played, bool certify, Budget budget,
                                const SearchOptions& options) {
  const Arena arena(game, played);
  StoredGraph graph(arena);
  StrategyLog log(std::max(log_memory(budget), std::size_t{1} << 20));
  if (certify) budget.memory -= log_memory(budget);
  std::optional<ValueSearch> search(std::in_place, graph, certify ? &log : nullptr);

  Attractor attractors[2];
  for (const Lists reversed = reversed_moves(arena); const Player player : kPlayers) {
    const Attractor& own = attractors[static_cast<std::size_t>(player)] =
        attract(arena, reversed, player);
    search->start_from(player, {own.bound, [&own](Node node) { return own.reply[node]; },
                                [&, player] { return log_strategy(arena, own, player, log); }});
  }

  CertifiedSolution result{search->solve(budget, options)};
  if (!result.solution.finished()) return result;
  const std::vector<Place>& places = search->best_play();
  for (std::size_t i = 1; i < places.size(); ++i) {
    played.push_back(Arena::step(places[i - 1].node, places[i].node));
  }
  result.solution.play = std::move(played);
  if (!certify) return result;
  const Strategies strategies{result.solution.value(), search->root_answer(Player::Max),
                              search->root_answer(Player::Min), log};
  search.reset();
  result.certificate = write_certificate(arena, strategies);
  return result;
}

}  // namespace
}  // namespace engine

Solution search(const Game& game, const Budget& budget, const SearchOptions& options) {
  return engine::search_stored(game, opening(game), false, budget, options).solution;
}

CertifiedSolution search_certified(const Game& game, const Budget& budget,
                                   const SearchOptions& options) {
  return engine::search_stored(game, opening(game), true, budget, options);
}

std::vector<StepSolution> search_steps(const Game& game, const Budget& budget,
                                       const SearchOptions& options) {
  const engine::Arena arena(game, opening(game));
  const engine::Node root = arena.root();
  std::vector<StepSolution> results;
  const auto solve_after = [&](Step step) -> Solution {
    Play played = opening(game);
    played.push_back(step);
    if (!step && arena.pass_pending()) {
      const Rational& payoff = arena.payoff(arena.rank(root));
      return {payoff, payoff, played};
    }
    try {
      budget.check();
    } catch (const LimitReached& limit) {
      return {arena.payoff(0), arena.payoff(arena.top_rank()), {}, limit.what()};
    }
    return engine::search_stored(game, played, false, budget, options).solution;
  };
  for (const engine::Node next : arena.moves(root)) {
    const Step step = engine::Arena::step(root, next);
    results.push_back({step, solve_after(step)});
  }
  results.push_back({kPass, solve_after(kPass)});
  return results;
}

}  // namespace gweiqi
