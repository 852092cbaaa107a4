#include "smt/bounded/breaches.hpp"

#include <algorithm>
#include <map>

#include "smt/bounded/all_games.hpp"

namespace gweiqi::smt::breach {
namespace {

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

}  // namespace gweiqi::smt::breach
