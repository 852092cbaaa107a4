#include "engine/search/value_search.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>

#include "model/core/cores.hpp"

namespace gweiqi::engine {

ValueSearch::ValueSearch(Graph& graph, StrategyLog* log)
    : graph_(graph), log_(log), known_{{0}, {graph.top_rank()}} {}

Solution ValueSearch::solve(const Budget& budget, const SearchOptions& options) {
  Solution solution;
  try {
    if (bound(Player::Max) < bound(Player::Min)) narrow(budget, options);
    find_best_play();
  } catch (const LimitReached& limit) {
    solution.limit = limit.what();
  }
  solution.at_least = graph_.payoff(bound(Player::Max));
  solution.at_most = graph_.payoff(bound(Player::Min));
  return solution;
}

Rank ValueSearch::bound(Player player) {
  if (parallel_) return parallel_->secured(player).bound;
  if (!graph_.pass_pending()) return known(player).bound;
  // The mover has one more choice: to end the play here.
  const Place root = graph_.root();
  return weaker(opponent(mover_at(root.node)), known(player).bound, graph_.rank(root));
}

void ValueSearch::narrow(const Budget& budget, const SearchOptions& options) {
  budget.check();
  const Rank low = bound(Player::Max);
  const Rank high = bound(Player::Min);

  parallel_.emplace(graph_, budget, log_, jobs_for(options), low, high);
  parallel_->solve([&](Rank at_least, Rank at_most, std::uint64_t states) {
    if (!options.progress) return;
    options.progress({graph_.payoff(at_least), graph_.payoff(at_most), states});
  });
}

bool ValueSearch::has_nothing_to_lose(Player player) {
  return bound(player) == (player == Player::Max ? 0 : graph_.top_rank());
}

bool ValueSearch::content_at(Place place) {
  const Player mover = mover_at(place.node);
  return weaker(mover, graph_.rank(place), bound(mover)) == bound(mover);
}

/// Where a strategy that secures the value goes.
Place ValueSearch::reply(Place place, bool pass_pending) {
  const Player mover = mover_at(place.node);
  if (has_nothing_to_lose(mover) || (pass_pending && content_at(place))) return after_pass(place);
  const Rank threshold = bound(mover) + (mover == Player::Max ? 0 : 1);
  const Node next = searched(mover)
                        ? parallel_->search().decide(place, threshold, [] { return true; })->reply
                        : known(mover).reply(place.node);
  if (next == after_pass(place.node)) return after_pass(place);
  graph_.list_moves(place, moves_);
  const auto move = std::ranges::find(moves_, next, &Place::node);
  if (move == moves_.end()) throw InternalError("the search engine's strategy has no reply");
  return *move;
}

void ValueSearch::find_best_play() {
  best_play_ = {graph_.root()};
  for (int passes = graph_.pass_pending() ? 1 : 0; passes < 2;) {
    const Place place = best_play_.back();
    const Place next = reply(place, passes == 1);
    if (parallel_) parallel_->search().play(place, next);
    passes = next.name == place.name ? passes + 1 : 0;
    best_play_.push_back(next);
  }
  if (graph_.rank(best_play_.back()) != bound(Player::Max)) {
    throw InternalError("the search engine's best play does not pay its value");
  }
}

std::optional<Answer> ValueSearch::root_answer(Player player) {
  if (has_nothing_to_lose(player)) return std::nullopt;
  const Place root = graph_.root();
  if (graph_.pass_pending() && mover_at(root.node) == player && content_at(root)) return kEnd;
  return searched(player) ? parallel_->secured(player).lemma->proof : known(player).log();
}

unsigned jobs_for(const SearchOptions& options) {
  return std::clamp(options.jobs, 1U, std::max(usable_cores(), 2U));
}

}  // namespace gweiqi::engine
