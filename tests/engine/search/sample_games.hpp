// Seeded games for the tests of the search engine, the counter and the auditor.
#pragma once

#include <gweiqi/model.hpp>

#include "model/families/go.hpp"
#include "model/families/random_digraph.hpp"
#include "properties/generators/random_game.hpp"

namespace gweiqi {

/// Of any variant, often with a history, and small enough for the reference model.
inline Game small_game(Random& random, std::size_t max_vertices = 8) {
  const GameOptions options{.variants = Variants::all(),
                            .max_vertices = max_vertices,
                            .fractions = true,
                            .history = true};
  return random.percent(70) ? random_game(random, options) : uniform_game(random, options);
}

/// Of any variant, with cycles everywhere and up to three steps played.
inline Game tangled_game(Random& random, std::size_t vertices, std::size_t degree) {
  GameSpec spec = random_digraph(random, {.vertices = vertices,
                                          .degree = degree,
                                          .owners = random.percent(50),
                                          .free_start = random.percent(15)});
  spec.ko = random.pick(kKoRules);
  spec.first = random.pick(kPlayers);
  for (std::size_t steps = random.below(4); steps > 0; --steps) {
    const Game game(spec);
    const State state = standard_machine().current(game);
    const Step step = random.pick(standard_machine().legal_steps(game, state));
    if (step || state.passes == 0) spec.history.push_back(step);
  }
  return Game(spec);
}

/// Vertex v pays v % 2 and has a move to v + 1, as long as there is one.
inline GameSpec chain(std::size_t vertices) {
  GameSpec spec;
  for (Vertex v; v < vertices; ++v) {
    spec.payoff.emplace_back(v % 2);
    if (v + 1 < vertices) spec.moves.push_back({v, Vertex(v + 1)});
  }
  return spec;
}

}  // namespace gweiqi
