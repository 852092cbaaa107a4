// Where the right answers come from. The search engine is never believed alone: its value counts
// only with a certificate that has passed the audit.
#pragma once

#include <gweiqi/budget.hpp>
#include <gweiqi/literal_rules.hpp>

#include <functional>

namespace gweiqi {

struct Expected {
  Rational value;
  std::string oracle;  ///< Such as "the reference model".
};

/// A source of values to prefer, such as Z3. It gives nothing for a game that is not its kind.
using OtherOracle = std::function<std::optional<Expected>(const Game&, const Budget&)>;

/// Each answer is empty if the game is too large. All throw LimitReached once the budget expires.
class Oracle {
 public:
  /// The budget's work bounds each search.
  explicit Oracle(const Budget& budget, OtherOracle preferred = {})
      : budget_(budget), preferred_(std::move(preferred)) {}

  std::optional<Expected> value(const Game& game) const;
  /// The value once the player to move has taken `step`, which must be legal.
  std::optional<Rational> value_after(const Game& game, Step step) const;
  std::optional<Expected> certified_value(const Game& game) const;
  std::optional<mpz_class> plays(const Game& game) const;
  std::optional<Play> best_play(const Game& game) const;

 private:
  Budget budget_;
  OtherOracle preferred_;
};

}  // namespace gweiqi
