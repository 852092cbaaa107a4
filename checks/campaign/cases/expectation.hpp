// Where the right answers come from. The search engine is never believed alone: its value counts
// only with a certificate that has passed the audit.
#pragma once

#include <gweiqi/budget.hpp>
#include <gweiqi/literal_rules.hpp>

#include <functional>

#include "checks/campaign/families/family.hpp"
#include "checks/campaign/request.hpp"

namespace gweiqi {

struct Expected {
  Rational value;
  std::string oracle;      ///< Such as "the reference model".
  std::uint64_t work = 0;  ///< For a position: what it took to find.
};

/// The work that a campaign spends on one value, at most.
inline constexpr std::uint64_t kOracleWork = 50'000'000;

/// A source of values to prefer, such as Z3. It gives nothing for a game that is not its kind.
using OtherOracle = std::function<std::optional<Expected>(const Game&, const Budget&)>;

/// Each answer is empty if the game is too large. All throw LimitReached once the budget expires.
class Oracle {
 public:
  /// The budget's work bounds each search.
  explicit Oracle(const Budget& budget, OtherOracle preferred = {}, Scoring scoring = {})
      : budget_(budget), preferred_(std::move(preferred)), scoring_(std::move(scoring)) {}

  std::optional<Expected> value(const Request& request) const {
    return request.is_position() ? value(request.position()) : value(request.game());
  }

  /// These values are in the terms of the scoring.
  std::optional<Expected> value(const Position& position) const;
  std::optional<MoveOutcome> try_move(const Position& position, const std::string& move) const;
  std::vector<std::string> best_play(const Position& position) const;

  std::optional<Expected> value(const Game& game) const;
  /// The value once the player to move has taken `step`, which must be legal.
  std::optional<Rational> value_after(const Game& game, Step step) const;
  std::optional<Expected> certified_value(const Game& game) const;
  std::optional<mpz_class> plays(const Game& game) const;
  std::optional<Play> best_play(const Game& game) const;

 private:
  Budget budget_;
  OtherOracle preferred_;
  Scoring scoring_;
};

}  // namespace gweiqi
