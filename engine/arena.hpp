// A game as the engine sees it: a graph of nodes, each a vertex with a player to move.
//
// Asking "is the value at least this threshold?" makes one player the leader at each vertex: the
// one who wins if the play ends there. A player who is behind cannot pass, for the leader would
// pass too. So nobody need remember passes: the leader's pass is one more edge, to the opponent's
// node at the same vertex, and a player with no edge left loses.
#pragma once

#include <gweiqi/literal_rules.hpp>

#include <numeric>

namespace gweiqi::engine {

using Node = std::uint32_t;  ///< Twice a vertex, plus one if Min is to move.
using Bar = std::uint32_t;   ///< What superko records: a vertex, or a vertex for one player.
using Rank = std::uint32_t;  ///< A payoff's place among the game's distinct payoffs.

inline constexpr Node kNoNode = ~Node{0};

constexpr Node node_at(std::size_t vertex, Player mover) {
  return static_cast<Node>(2 * vertex) + (mover == Player::Min ? 1 : 0);
}
constexpr std::uint32_t vertex_of(Node node) { return node / 2; }
constexpr Player mover_at(Node node) { return node % 2 == 0 ? Player::Max : Player::Min; }
constexpr Node after_pass(Node node) { return node ^ 1; }

/// The bound that promises `player` less.
constexpr Rank weaker(Player player, Rank a, Rank b) {
  return (player == Player::Max) == (a < b) ? a : b;
}
/// Who wins a play that pays `rank`, when Max needs `threshold`.
constexpr Player winner_of(Rank rank, Rank threshold) {
  return rank >= threshold ? Player::Max : Player::Min;
}

/// A list of numbers for each of 0 ... size-1, in one block.
class Lists {
 public:
  Lists() = default;
  /// `for_each(add)` must call `add(list, item)` for each item, and do the same when called again.
  template <typename ForEach>
  Lists(std::size_t size, const ForEach& for_each) : offset_(size + 2) {
    for_each([&](std::size_t list, std::uint32_t /*item*/) { ++offset_[list + 2]; });
    std::partial_sum(offset_.begin(), offset_.end(), offset_.begin());
    items_.resize(offset_.back());
    for_each([&](std::size_t list, std::uint32_t item) { items_[offset_[list + 1]++] = item; });
  }

  std::span<const std::uint32_t> operator[](std::size_t list) const {
    return between(list, list + 1);
  }
  /// The lists first ... last-1, joined.
  std::span<const std::uint32_t> between(std::size_t first, std::size_t last) const {
    return {items_.data() + offset_[first], items_.data() + offset_[last]};
  }

 private:
  std::vector<std::uint32_t> offset_;
  std::vector<std::uint32_t> items_;
};

/// What is left of a game after some opening. Moves that the opening bars are gone for good, so
/// every search starts with no bars. One more vertex, the last, stands for a free start.
class Arena {
 public:
  /// `played` must be the legal and unfinished beginning of a play. `game` must outlive this.
  Arena(const Game& game, const Play& played);

  const Game& game() const { return game_; }
  std::size_t vertices() const { return game_.size() + 1; }
  std::size_t nodes() const { return 2 * vertices(); }
  Node root() const { return root_; }
  bool pass_pending() const { return pass_pending_; }

  /// Where the mover can go other than by a pass, in the game's order.
  std::span<const Node> moves(Node node) const { return moves_[node]; }
  /// The step of a play that leads along an edge.
  static Step step(Node from, Node to) {
    return to == after_pass(from) ? kPass : Step(Vertex(vertex_of(to)));
  }

  /// The bar that forbids a move to `node`, and that such a move records.
  Bar bar(Node node) const { return node >> bar_shift_; }
  std::size_t bars() const { return nodes() >> bar_shift_; }
  /// Whether the edge records bar(to).
  bool records(Node from, Node to) const { return passes_record_ || to != after_pass(from); }

  Rank rank(Node node) const { return rank_[vertex_of(node)]; }
  Rank top_rank() const { return static_cast<Rank>(payoffs_.size() - 1); }
  const Rational& payoff(Rank rank) const { return *payoffs_[rank]; }
  /// The vertices by ascending payoff.
  const std::vector<std::uint32_t>& ascending() const { return ascending_; }

  /// The number of the strongly connected component. No move raises it, so a play that leaves a
  /// component never meets a bar that it recorded there.
  std::uint32_t level(Node node) const { return level_[vertex_of(node)]; }

 private:
  void rank_payoffs();
  void find_levels();

  const Game& game_;
  unsigned bar_shift_;
  bool passes_record_;
  Node root_ = 0;
  bool pass_pending_ = false;
  Lists moves_;
  std::vector<Rank> rank_;
  std::vector<const Rational*> payoffs_;
  std::vector<std::uint32_t> ascending_;
  std::vector<std::uint32_t> level_;
};

}  // namespace gweiqi::engine
