#include "engine/search/search.hpp"

#include <gweiqi/error.hpp>

#include "engine/search/certificate.hpp"
#include "engine/search/parallel_search.hpp"
#include "model/core/cores.hpp"

namespace gweiqi {
namespace engine {
namespace {

/// Takes the bounds that need no search, searches for the rest, and reads off the strategies.
class Search {
 public:
  Search(const Game& game, const Play& played, StrategyLog* log)
      : played_(played), arena_(game, played), log_(log) {
    const Lists reversed = reversed_moves(arena_);
    for (const Player player : kPlayers) {
      attractors_[side(player)] = attract(arena_, reversed, player);
    }
  }

  Solution solve(const Budget& budget, const SearchOptions& options) {
    Solution solution;
    try {
      if (bound(Player::Max) < bound(Player::Min)) narrow(budget, options);
      solution.play = best_play();
    } catch (const LimitReached& limit) {
      solution.limit = limit.what();
    }
    solution.at_least = arena_.payoff(bound(Player::Max));
    solution.at_most = arena_.payoff(bound(Player::Min));
    return solution;
  }

  /// Requires a finished solve(), and a log to record in.
  std::string certificate() {
    const std::optional<Answer> max = root_answer(Player::Max);
    const std::optional<Answer> min = root_answer(Player::Min);
    return write_certificate(arena_, *log_, bound(Player::Max), max, min);
  }

 private:
  static std::size_t side(Player player) { return player == Player::Max ? 0 : 1; }

  Rank bound(Player player) const {
    if (parallel_) return parallel_->secured(player).bound;
    const Rank forced = attractors_[side(player)].bound;
    if (!arena_.pass_pending()) return forced;
    // The mover has one more choice: to end the play here.
    return weaker(opponent(mover_at(arena_.root())), forced, arena_.rank(arena_.root()));
  }

  void narrow(const Budget& budget, const SearchOptions& options) {
    budget.check();
    const Rank low = bound(Player::Max);
    const Rank high = bound(Player::Min);
    const unsigned most_jobs = std::max(usable_cores(), 2U);
    parallel_.emplace(arena_, budget, log_, std::clamp(options.jobs, 1U, most_jobs), low, high);
    parallel_->solve([&](Rank at_least, Rank at_most, std::uint64_t states) {
      if (!options.progress) return;
      options.progress({arena_.payoff(at_least), arena_.payoff(at_most), states});
    });
  }

  bool searched(Player player) const { return parallel_ && parallel_->secured(player).lemma; }
  bool has_nothing_to_lose(Player player) const {
    return bound(player) == (player == Player::Max ? 0 : arena_.top_rank());
  }
  bool content_at(Node node) const {
    const Player mover = mover_at(node);
    return weaker(mover, arena_.rank(node), bound(mover)) == bound(mover);
  }

  /// Where a strategy that secures the value goes.
  Node reply(Node node, bool pass_pending) {
    const Player mover = mover_at(node);
    if (has_nothing_to_lose(mover) || (pass_pending && content_at(node))) return after_pass(node);
    Node next = attractors_[side(mover)].reply[node];
    if (searched(mover)) {
      const Rank threshold = bound(mover) + (mover == Player::Max ? 0 : 1);
      next = parallel_->search().decide(node, threshold, [] { return true; })->reply;
    }
    if (next == kNoNode) throw InternalError("the search engine's strategy has no reply");
    return next;
  }

  Play best_play() {
    Play play = played_;
    Node node = arena_.root();
    for (int passes = arena_.pass_pending() ? 1 : 0; passes < 2;) {
      const Node next = reply(node, passes == 1);
      if (parallel_) parallel_->search().play(node, next);
      play.push_back(Arena::step(node, next));
      passes = play.back() ? 0 : passes + 1;
      node = next;
    }
    if (arena_.rank(node) != bound(Player::Max)) {
      throw InternalError("the search engine's best play does not pay its value");
    }
    return play;
  }

  std::optional<Answer> root_answer(Player player) {
    if (has_nothing_to_lose(player)) return std::nullopt;
    const Node root = arena_.root();
    if (arena_.pass_pending() && mover_at(root) == player && content_at(root)) return kEnd;
    if (searched(player)) return parallel_->secured(player).lemma->proof;
    return log_->add(arena_, attractors_[side(player)], player);
  }

  Play played_;
  Arena arena_;
  StrategyLog* log_;
  Attractor attractors_[2];
  std::optional<ParallelSearch> parallel_;
};

}  // namespace
}  // namespace engine

Solution search(const Game& game, const Budget& budget, const SearchOptions& options) {
  return engine::Search(game, opening(game), nullptr).solve(budget, options);
}

CertifiedSolution search_certified(const Game& game, const Budget& budget,
                                   const SearchOptions& options) {
  engine::StrategyLog log(std::max(budget.memory, std::size_t{64} << 20));
  engine::Search solver(game, opening(game), &log);
  CertifiedSolution result{solver.solve(budget, options)};
  if (result.solution.finished()) result.certificate = solver.certificate();
  return result;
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
    return engine::Search(game, played, nullptr).solve(budget, options);
  };
  for (const engine::Node next : arena.moves(root)) {
    const Step step = engine::Arena::step(root, next);
    results.push_back({step, solve_after(step)});
  }
  results.push_back({kPass, solve_after(kPass)});
  return results;
}

}  // namespace gweiqi
