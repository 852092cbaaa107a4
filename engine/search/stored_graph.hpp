#pragma once

#include "engine/search/graph.hpp"

namespace gweiqi::engine {

/// A whole game, as the search sees it. A place's name is its vertex.
class StoredGraph : public Graph {
 public:
  /// The arena must outlive this.
  explicit StoredGraph(const Arena& arena) : Graph(arena.game().ko()), arena_(arena) {}

  static Place place(Node node) { return {vertex_of(node), node}; }

  Place root() const override { return place(arena_.root()); }
  bool pass_pending() const override { return arena_.pass_pending(); }
  void list_moves(Place from, std::vector<Place>& moves) const override {
    moves.clear();
    for (const Node next : arena_.moves(from.node)) moves.push_back(place(next));
  }
  Rank rank(Place place) const override { return arena_.rank(place.node); }
  Rank top_rank() const override { return arena_.top_rank(); }
  Rational payoff(Rank rank) const override { return arena_.payoff(rank); }
  std::size_t bars() const override { return arena_.bars(); }
  bool may_return(Node from, Node to) const override {
    return arena_.level(from) == arena_.level(to);
  }

  /// One good step shows a win, and a loss takes an answer to every step.
  Estimate first_estimate(Place place, Rank threshold, const History& history) const override {
    constexpr std::size_t kSample = 32;  // To look at all would cost quadratic time.
    const std::span<const Node> moves = arena_.moves(place.node);
    std::size_t steps = moves.size();
    for (const Node next : moves.first(std::min(moves.size(), kSample))) {
      steps -= history.has(bar(next)) ? 1 : 0;
    }
    const bool leads = winner_of(rank(place), threshold) == mover_at(place.node);
    return {1, static_cast<float>(steps + (leads ? 1 : 0))};
  }

 private:
  const Arena& arena_;
};

}  // namespace gweiqi::engine
