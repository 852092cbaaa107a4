// Holds the definitions in smt/proofs/lib/hex*.proof against the model's Hex.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/families/hex.hpp"
#include "model/theory/kernel.hpp"
#include "smt/kernel/script.hpp"

namespace gweiqi::smt {
namespace {

/// The model's board as one player sees it in the proofs.
struct HexView {
  const HexBoard& board;
  Player player;

  std::string size() const {
    return player == Player::Max ? fmt::format("{} {}", board.rows(), board.columns())
                                 : fmt::format("{} {}", board.columns(), board.rows());
  }

  /// With `back` = 1, the cell one row nearer to the player's first side.
  std::string cell(std::size_t index, std::size_t back = 0) const {
    std::size_t row = index / board.columns() + 1;
    std::size_t column = index % board.columns() + 1;
    if (player == Player::Min) std::swap(row, column);
    return fmt::format("(cell {} {})", row - back, column);
  }

  /// That the stones of the board b include one of the least sets that pass a monotone `test`.
  std::string holds(const std::function<bool(HexBoard::Cells)>& test) const {
    std::string text = "(or false false";
    for (HexBoard::Cells stones = 0; stones <= board.all(); ++stones) {
      bool least = test(stones);
      std::string all;
      for (std::size_t i = 0; i < board.cells(); ++i) {
        if ((stones & HexBoard::only(i)) == 0) continue;
        least = least && !test(stones & ~HexBoard::only(i));
        all += fmt::format(" (stone b {})", cell(i));
      }
      if (least) text += fmt::format(" (and true{})", all);
    }
    return text + ')';
  }

  /// The stones that a chain links to the player's first side.
  HexBoard::Cells reached(HexBoard::Cells stones) const {
    HexBoard::Cells seen = stones & board.sides(player).first;
    for (std::size_t i = 0; i < board.cells() * board.cells(); ++i) {
      const std::size_t from = i % board.cells();
      if ((seen & HexBoard::only(from)) != 0) seen |= board.neighbours(from) & stones;
    }
    return seen;
  }

  /// The theorem `as-modelled`: on a board of this size, `joins` has this `relation` to the
  /// model's.
  std::string joins_theorem(std::string_view relation) const {
    const std::string sized = fmt::format("(= b (board {} (own b) (other b)))", size());
    std::string reachable;
    std::string steps;
    for (std::size_t i = 0; i < board.cells(); ++i) {
      const auto reaches = [&](HexBoard::Cells s) { return (reached(s) & HexBoard::only(i)) != 0; };
      reachable += fmt::format(" (and (= c {}) {})", cell(i), holds(reaches));
      steps += fmt::format("(use reaches.step (empty 1 1) (cell 0 0) b {})", cell(i, 1));
      steps += fmt::format("(use reaches.step b {} b {})", cell(i, 1), cell(i));
      for (std::size_t j = 0; j < board.cells(); ++j) {
        steps += fmt::format("(use reaches.step b {} b {})", cell(i), cell(j));
      }
    }
    return fmt::format(
        "(lemma only ((b Board) (c Cell)) (=> {0} (or (= (row c) 0){1})) (along reaches))"
        "(theorem as-modelled ((b Board)) (=> {0} ({2} (joins b) {3}))"
        "  (choose ((c Cell)) (arrives b c))"
        "  (use joins-is b) (use only b c) (use reaches.start) {4})",
        sized, reachable, relation,
        holds([&](HexBoard::Cells stones) { return board.joins(player, stones); }), steps);
  }

  /// The player's stones in a position with this name.
  std::string stones(std::string name) const {
    std::erase(name, '/');
    std::string text = "no_cells";
    for (std::size_t i = 0; i < name.size(); ++i) {
      if (name[i] != (player == Player::Max ? 'X' : 'O')) continue;
      text = fmt::format("(store {} {} true)", text, cell(i));
    }
    return text;
  }
};

/// Empty if the proof holds, and otherwise why not.
std::string hex_failure(const std::string& proof) {
  return check_proof("(include lib/hex-game)" + proof, {}).reason;
}

TEST(HexDefinitions, JoinsAsInTheModelForAnyStonesOnTwoRowsOfThree) {
  const HexBoard board(2, 3);
  for (const Player player : {Player::Max, Player::Min}) {
    const HexView view{board, player};
    EXPECT_EQ(hex_failure(view.joins_theorem("=")), "");
    EXPECT_EQ(hex_failure(view.joins_theorem("distinct")), "obligation as-modelled fails");
  }
}

/// The position as the player to move sees it.
std::string hex_position(const HexBoard& board, const std::string& name) {
  HexView mover{board, Player::Max};
  HexView other{board, Player::Min};
  if (std::ranges::count(name, 'X') > std::ranges::count(name, 'O')) {
    std::swap(mover.player, other.player);
  }
  return fmt::format("(board {} {} {})", mover.size(), mover.stones(name), other.stones(name));
}

// Each position has the model's value if those one move on have, so by induction all do.
TEST(HexDefinitions, WinsAsInTheModelOnTwoRowsOfTwo) {
  const HexBoard board(2, 2);
  const HexGame game(board);
  const PositionSet kernel = sweep_kernel(game);
  const auto position = [&](Vertex v) { return hex_position(board, game.name(v)); };
  const auto value = [&](Vertex v) {
    return fmt::format("(= (wins {}) {})", position(v), !kernel[v]);
  };
  const auto theorem = [&](Vertex from, std::string_view relation) {
    std::string moves;
    for (const Vertex to : game.moves(from)) moves += ' ' + value(to);
    return fmt::format(
        "(theorem value-{0} () (=> (and true true{1}) ({2} (wins {3}) {4}))"
        "  (let b Board {3}) (use as-modelled b) (use as-modelled (turned b))"
        "  (use wins-is b (cell 1 1)) (use wins-is b (cell 1 2))"
        "  (use wins-is b (cell 2 1)) (use wins-is b (cell 2 2)))",
        std::size_t{from}, moves, relation, position(from), !kernel[from]);
  };
  const std::string joins = HexView{board, Player::Max}.joins_theorem("=");
  std::string proof = joins;
  for (std::size_t v = 0; v < game.size(); ++v) proof += theorem(Vertex(v), "=");
  EXPECT_EQ(hex_failure(proof), "");
  EXPECT_EQ(hex_failure(joins + theorem(game.start(), "distinct")), "obligation value-31 fails");
}

}  // namespace
}  // namespace gweiqi::smt
