#pragma once

#include "smt/bounded/unfolding.hpp"

namespace gweiqi::smt {

/// All games of one size and rule set at once: the moves and payoffs are unknowns. A fixed start is
/// vertex 0, which relies on `relabelling`.
class AllGames {
 public:
  AllGames(Session& session, std::size_t vertices, RuleSet rules, bool owners);

  z3::context& context() const { return session_.context(); }
  std::size_t size() const { return size_; }

  Term has_move(Player player, Vertex from, Vertex to) const;
  Unfolding unfold() const;
  /// Win/loss payoffs, which rely on `order-invariance`.
  Unfolding::Payoff win_loss() const;

  /// The game that a model picks out.
  Game game_in(const z3::model& model) const;

 private:
  Session& session_;
  std::size_t size_;
  RuleSet rules_;
  bool owners_;
};

}  // namespace gweiqi::smt
