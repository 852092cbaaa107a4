#include "smt/bounded/breaches.hpp"

#include <algorithm>
#include <map>

#include "smt/bounded/all_games.hpp"

namespace gweiqi::smt::breach {
namespace {

Term max_wins(const Unfolding& unfolding, const Unfolding::Payoff& wins) {
  return unfolding.max_wins(wins)[unfolding.root()];
}

Term longer_than(std::size_t length, const Terms& lengths) {
  const auto longer =
      lengths.begin() + static_cast<std::ptrdiff_t>(std::min(length + 1, lengths.size()));
  return any_of(lengths[0].ctx(), {longer, lengths.end()});
}

/// Some path from vertex 0 covers every vertex. It speaks of the graph, and not of the rules.
Term has_covering_path(const AllGames& games) {
  const std::size_t everything = (std::size_t{1} << games.size()) - 1;
  // ends[set][v]: some path from vertex 0 covers exactly `set` and ends at v.
  std::vector ends(everything + 1, Terms(games.size(), games.context().bool_val(false)));
  ends[1][0] = games.context().bool_val(true);
  for (std::size_t set = 1; set < everything; ++set) {
    for (Vertex to; to < games.size(); ++to) {
      if ((set >> to & 1) != 0) continue;
      Terms ways;
      for (Vertex from; from < games.size(); ++from) {
        ways.push_back(ends[set][from] && games.has_move(Player::Max, from, to));
      }
      ends[set | std::size_t{1} << to][to] = any_of(games.context(), ways);
    }
  }
  return any_of(games.context(), ends[everything]);
}

}  // namespace

Term length_bound(AllGames& games) {
  return longer_than(2 * games.size(), games.unfold().lengths());
}

Term length_tight(AllGames& games) {
  Terms lengths = games.unfold().lengths();
  lengths.resize(2 * games.size() + 1, games.context().bool_val(false));
  return !same(lengths.back(), has_covering_path(games));
}

Term longest_is_even(AllGames& games) {
  const Terms lengths = games.unfold().lengths();
  Terms odd_longest;
  for (std::size_t n = 1; n < lengths.size(); n += 2) {
    odd_longest.push_back(lengths[n] && !longer_than(n, lengths));
  }
  return any_of(games.context(), odd_longest);
}

Term no_zugzwang(AllGames& games) {
  Unfolding unfolding = games.unfold();
  std::vector<std::pair<std::size_t, std::size_t>> turns;  // Max moving first, and second.
  for (std::size_t i = 0; i <= unfolding.root(); ++i) {
    State state = unfolding.nodes()[i].state;
    if (state.passes > 0) continue;
    state.to_move = Player::Max;
    const std::size_t first = unfolding.node_of(state);
    state.to_move = Player::Min;
    turns.emplace_back(first, unfolding.node_of(state));
  }
  const Terms wins = unfolding.max_wins(games.win_loss());
  Terms zugzwangs;
  for (const auto& [first, second] : turns) zugzwangs.push_back(wins[second] && !wins[first]);
  return any_of(games.context(), zugzwangs);
}

Term duality(AllGames& games) {
  RuleSet rules = games.rules();
  rules.first = opponent(rules.first);
  const auto swapped = [&](Player player, Vertex from, Vertex to) {
    return games.has_move(opponent(player), from, to);
  };
  const Unfolding dual(games.session(),
                       FiniteGame(games.context(), games.size(), rules, Vertex(0), swapped));
  const auto negated = [&](std::optional<Vertex> last) { return !games.win_loss()(last); };
  return same(max_wins(games.unfold(), games.win_loss()), max_wins(dual, negated));
}

/// Every non-decreasing f is decided by its thresholds, and f(x) >= s is x >= t or x > t for some
/// t. Among finitely many payoffs the first form covers both.
Term order_invariance(AllGames& games) {
  return map_moves_value(games,
                         [](const Term& x) { return Term(x >= x.ctx().real_const("threshold")); });
}

Term map_moves_value(AllGames& games, Term (*is_win)(const Term&)) {
  const Unfolding unfolding = games.unfold();
  const Unfolding::Payoff payoff = games.reals();
  return !same(
      is_win(unfolding.values(payoff)[unfolding.root()]),
      max_wins(unfolding, [&](std::optional<Vertex> last) { return is_win(payoff(last)); }));
}

Term ko_irrelevant(AllGames& games) {
  RuleSet per_player = games.rules();
  per_player.ko = Ko::PerPlayer;
  return !same(max_wins(games.unfold(), games.win_loss()),
               max_wins(games.unfold(per_player), games.win_loss()));
}

Term history_irrelevant(AllGames& games) {
  const Unfolding unfolding = games.unfold();
  const Terms reachable = unfolding.reachable();
  const Terms wins = unfolding.max_wins(games.win_loss());
  std::map<std::tuple<Step, Player, int>, std::pair<Terms, Terms>> won_and_lost;
  for (std::size_t i = 0; i < wins.size(); ++i) {
    const State& state = unfolding.nodes()[i].state;
    auto& [won, lost] = won_and_lost[{state.at, state.to_move, state.passes}];
    won.push_back(reachable[i] && wins[i]);
    lost.push_back(reachable[i] && !wins[i]);
  }
  Terms clashes;
  for (const auto& [position, ways] : won_and_lost) {
    clashes.push_back(any_of(games.context(), ways.first) && any_of(games.context(), ways.second));
  }
  return any_of(games.context(), clashes);
}

Term empty_payoff_irrelevant(AllGames& games) {
  const Unfolding unfolding = games.unfold();
  const auto wins_if_empty = [&](bool empty_wins) {
    return max_wins(unfolding, [&](std::optional<Vertex> last) {
      return last ? games.win_loss()(last) : Term(games.context().bool_val(empty_wins));
    });
  };
  return !same(wins_if_empty(true), wins_if_empty(false));
}

}  // namespace gweiqi::smt::breach
