// The structures of the theory, each from a sequence. Over all plain sequences of one size, a
// builder gives every structure that its comment describes, once.
#pragma once

#include "model/families/heap_game.hpp"
#include "model/families/hex_board.hpp"
#include "model/theory/game_tree.hpp"
#include "model/theory/positional_game.hpp"
#include "properties/theory/choices.hpp"

namespace gweiqi {

/// Levels in which this is the ending position.
inline constexpr Levels::Position kEnding = 0;

struct GraphPair {
  Game left;
  Game right;
};

struct BoardSize {
  std::size_t rows;
  std::size_t columns;
};

/// Min has every cell that Max has not.
struct FullBoard {
  BoardSize size;
  HexBoard::Cells max;
};

namespace build {

/// Size >= 2 counts both players' strategies. Three payments.
NormalForm normal_form(Choices& choices);

// Size counts leaves. Only a rich tree has nodes with one child.

/// Zero-sum, with three payments.
GameTree zero_sum_tree(Choices& choices);
/// Zero-sum, with two payments. A chance move is even, or makes its first outcome twice as likely.
GameTree chance_tree(Choices& choices);
/// Three players, with two payoffs each. A rich tree has one to five players, and chance moves.
GameTree many_player_tree(Choices& choices);

// Size counts the positions other than the start and the end.

/// One or two positions a level, runs of one length, and two outcomes.
PositionalGame positional_game(Choices& choices);
/// Up to three positions a level beside kEnding, which a run may or may not reach.
Levels levels(Choices& choices);

// Size counts vertices. Payoffs are all 0.

Game digraph(Choices& choices);
/// Moves lead to later vertices, so every DAG occurs in some order.
Game dag(Choices& choices);
GraphPair two_dags(Choices& choices);

/// Size is the most that a heap may hold. Unlike the others, this repeats the smaller sizes.
Heaps heaps(std::size_t count, Choices& choices);

/// Size counts cells.
BoardSize board_size(Choices& choices);
/// Size <= 8 is the longer side.
FullBoard full_board(Choices& choices);

}  // namespace build
}  // namespace gweiqi
