#pragma once

#include <gweiqi/game.hpp>

namespace gweiqi {

/// The choices that a game makes apart from its graph and its payoffs.
struct RuleSet {
  Ko ko = Ko::Positional;
  bool free_start = false;
  Player first = Player::Max;

  bool operator==(const RuleSet&) const = default;
};

/// A class of games, by the variants that they may use. The default is plain gweiqi.
struct Variants {
  std::vector<Ko> ko = {Ko::Positional};
  bool owners = false;
  bool fixed_start = true;
  bool free_start = false;
  bool min_first = false;

  static Variants all();

  /// Every combination that the class allows, plainest first.
  std::vector<RuleSet> rule_sets() const;
  bool contains(const Game& game) const;
};

}  // namespace gweiqi
