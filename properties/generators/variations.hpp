// Changes to a game whose effect on the value is known.
#pragma once

#include <gweiqi/game.hpp>

#include <functional>

#include "model/core/random.hpp"

namespace gweiqi {

/// Vertex v becomes labels[v]. Requires a permutation.
void relabel(GameSpec& spec, const std::vector<Vertex>& labels);
std::vector<Vertex> random_labels(Random& random, std::size_t vertices);

Game with_payoffs(const Game& game, const std::function<Rational(const Rational&)>& map);
Game with_ko(const Game& game, Ko ko);

/// Payoffs negated, owners swapped and the other player first.
Game dual(const Game& game);

/// With the start called o and the others a, b, c ..., which reads better beside numeric payoffs.
/// A game too large for the alphabet stays as it is.
Game lettered(const Game& game);
/// With letters and its moves in order, a game reads the same whichever method found it.
Game tidied(const Game& game);

}  // namespace gweiqi
