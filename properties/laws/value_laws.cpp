#include <fmt/format.h>
#include <rapidcheck/Assertions.h>

#include <algorithm>
#include <map>

#include "model/core/solution.hpp"
#include "model/io/notation.hpp"
#include "properties/generators/variations.hpp"
#include "properties/laws/exploration.hpp"
#include "properties/laws/laws.hpp"

namespace gweiqi::law {

void no_zugzwang(const Game& game, const Machine& machine) {
  Reference reference(game, kLawBudget, machine);
  const Reachable reachable(game, machine);
  for (State state : reachable.states()) {
    if (state.passes > 0) continue;
    state.to_move = Player::Max;
    const Rational& moving_first = reference.value(state);
    state.to_move = Player::Min;
    const Rational& moving_second = reference.value(state);
    RC_ASSERT(moving_first >= moving_second);
  }
}

void duality(const Game& game, const Machine& machine) {
  RC_ASSERT(value_of(dual(game), machine) == Rational(-value_of(game, machine)));
}

void order_invariance(const Game& game, const Machine& machine) {
  const Rational value = value_of(game, machine);
  const std::vector<Rational> payoffs = distinct_payoffs(game);
  RC_ASSERT(std::ranges::count(payoffs, value) == 1);

  const auto commutes = [&](const auto& f) {
    return value_of(with_payoffs(game, f), machine) == f(value);
  };
  RC_ASSERT(commutes([](const Rational& x) -> Rational { return x * x * x / 7 - 2; }));
  for (std::size_t i = 1; i < payoffs.size(); ++i) {
    RC_ASSERT(commutes([&](const Rational& x) { return Rational(x >= payoffs[i] ? 1 : 0); }));
  }
}

void relabelling(const Game& game, const Machine& machine) {
  const Rational value = value_of(game, machine);
  const auto keeps_value = [&](const auto& change) {
    GameSpec spec = game.spec();
    change(spec);
    return value_of(Game(std::move(spec)), machine) == value;
  };
  // A swap and a rotation generate every permutation, of the vertices as of the moves.
  const auto swap = [](auto& items) {
    std::reverse(items.begin(), items.begin() + (items.size() < 2 ? 0 : 2));
  };
  const auto rotate = [](auto& items) {
    std::rotate(items.begin(), items.begin() + (items.empty() ? 0 : 1), items.end());
  };
  const auto renamed = [&](const auto& permute) {
    return [&](GameSpec& spec) {
      std::vector<Vertex> labels;
      for (Vertex v; v < game.size(); ++v) labels.push_back(v);
      permute(labels);
      relabel(spec, labels);
    };
  };
  RC_ASSERT(keeps_value(renamed(swap)));
  RC_ASSERT(keeps_value(renamed(rotate)));
  RC_ASSERT(keeps_value([&](GameSpec& spec) { swap(spec.moves); }));
  RC_ASSERT(keeps_value([&](GameSpec& spec) { rotate(spec.moves); }));

  if (!game.start()) return;  // A free start reaches every vertex.
  RC_ASSERT(keeps_value([&](GameSpec& spec) {
    spec.names.clear();
    for (const int lure : {-1, 1}) {
      const Vertex unreachable(spec.payoff.size());
      spec.payoff.emplace_back(value + lure);
      for (Vertex v; v < unreachable; ++v) spec.moves.push_back({unreachable, v});
    }
  }));
}

void engine_agrees(const Game& game, const Machine& machine, const Rational& engine_value) {
  if (engine_value != value_of(game, machine)) {
    RC_FAIL(fmt::format("the engine gives value {}\nthe model gives {}", engine_value.get_str(),
                        value_and_play(game, machine)));
  }
}

void ko_irrelevant(const Game& game, const Machine& machine) {
  const Game per_player = with_ko(game, Ko::PerPlayer);
  if (value_of(game, machine) != value_of(per_player, machine)) {
    RC_FAIL(fmt::format("under positional ko: {}\nunder per-player ko: {}",
                        value_and_play(game, machine), value_and_play(per_player, machine)));
  }
}

void history_irrelevant(const Game& game, const Machine& machine) {
  Reference reference(game, kLawBudget, machine);
  const Reachable reachable(game, machine);
  const auto describe = [&](std::size_t index) {
    const Play way = reachable.way_to(index);
    GameSpec spec = game.spec();
    spec.history.assign(way.begin() + (game.start() ? 1 : 0), way.end());
    return fmt::format("after {}: {}", show_play(game, way), value_and_play(Game(spec), machine));
  };
  std::map<std::tuple<Step, Player, int>, std::size_t> first_met;
  for (std::size_t i = 0; i < reachable.states().size(); ++i) {
    const State& state = reachable.states()[i];
    const std::size_t twin =
        first_met.try_emplace({state.at, state.to_move, state.passes}, i).first->second;
    if (reference.value(state) != reference.value(reachable.states()[twin])) {
      RC_FAIL(fmt::format("{} is to move at {}, with {} pass pending\n{}\n{}",
                          state.to_move == Player::Max ? "Max" : "Min", game.name(state.at),
                          state.passes > 0 ? "a" : "no", describe(twin), describe(i)));
    }
  }
}

void empty_payoff_irrelevant(const Game& game, const Machine& machine) {
  const auto with_empty = [&](const Rational& payoff) {
    GameSpec spec = game.spec();
    spec.empty_payoff = payoff;
    return Game(std::move(spec));
  };
  const auto [lowest, highest] = std::ranges::minmax(game.spec().payoff);
  const Game low = with_empty(lowest);
  const Game high = with_empty(highest);
  if (value_of(low, machine) != value_of(high, machine)) {
    RC_FAIL(fmt::format("if - - pays {}: {}\nif - - pays {}: {}", lowest.get_str(),
                        value_and_play(low, machine), highest.get_str(),
                        value_and_play(high, machine)));
  }
}

}  // namespace gweiqi::law
