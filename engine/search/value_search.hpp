// From "who wins at this threshold?" to a game's value, a best play and both players' strategies.
#pragma once

#include "engine/search/parallel_search.hpp"
#include "engine/search/search.hpp"

namespace gweiqi::engine {

/// A bound that a player secures with no search, if no pass is pending, and how.
struct KnownStrategy {
  Rank bound;
  std::function<Node(Node)> reply;
  std::function<Answer()> log;  ///< Adds it to the log, and returns the answer at the root.
};

class ValueSearch {
 public:
  /// `log` may be null. Without a known strategy a player starts from the worst payoff.
  ValueSearch(Graph& graph, StrategyLog* log);
  void start_from(Player player, KnownStrategy strategy) { known(player) = std::move(strategy); }

  /// The solution's play is left empty.
  Solution solve(const Budget& budget, const SearchOptions& options);

  std::uint64_t states() const { return parallel_ ? parallel_->states() : 0; }

  /// The rest requires a finished solve().
  /// The places of a best play, from the root on. A pass keeps the name.
  const std::vector<Place>& best_play() const { return best_play_; }
  /// With a log: the answer at the root, or nothing if no payoff is worse than the value.
  std::optional<Answer> root_answer(Player player);

 private:
  KnownStrategy& known(Player player) { return known_[static_cast<std::size_t>(player)]; }
  Rank bound(Player player);
  void narrow(const Budget& budget, const SearchOptions& options);
  bool searched(Player player) const { return parallel_ && parallel_->secured(player).lemma; }
  bool has_nothing_to_lose(Player player);
  bool content_at(Place place);
  Place reply(Place place, bool pass_pending);
  void find_best_play();

  Graph& graph_;
  StrategyLog* log_;
  KnownStrategy known_[2];
  std::optional<ParallelSearch> parallel_;
  std::vector<Place> best_play_;
  std::vector<Place> moves_;
};

/// How many threads search.
unsigned jobs_for(const SearchOptions& options);

/// The memory that a strategy log gets, out of a budget's.
inline std::size_t log_memory(const Budget& budget) { return budget.memory / 16; }

}  // namespace gweiqi::engine
