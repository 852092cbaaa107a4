// Putting further games to a solver that has failed, to learn more about one kind of fault.
#pragma once

#include <span>

#include "checks/campaign/campaign.hpp"

namespace gweiqi {

/// Everything here throws LimitReached once the budget has expired.
class Trials {
 public:
  enum class Pace { Together, OneByOne };
  struct Outcome {
    Fault fault;
    std::string errors;
  };

  /// They are about faults of the same kind and moment as `fault`.
  Trials(const Fault& fault, const Campaign& campaign, const SolverFactory& solver,
         const Budget& budget);

  Fault::Kind kind() const { return kind_; }

  /// The fault, if a new solver answers all the games but the last rightly, and has it there.
  std::optional<Outcome> repeat(std::span<const Game> games, Pace pace = Pace::Together) const;
  /// The same for one game. Starting a solver can be slow, so a running one is asked first, and
  /// believed if it answers rightly.
  std::optional<Outcome> fails(const Game& game);
  /// The fault of a new solver on this game, of whatever kind.
  std::optional<Fault> any_fault(const Game& game) const;
  /// Whether a running solver's reply is right, and says enough that it could have had the fault.
  bool answers_rightly(const Game& game);
  /// A new solver's reply, given that many seconds.
  Reply ask_anew(const Game& game, double seconds) const;
  /// A running solver's reply, which is not graded.
  Reply ask(const Game& game);
  /// Whether a new solver replies twice to one game.
  bool replies_twice(const Game& game) const;
  /// How many games a running solver has given up on.
  std::uint64_t given_up() const { return given_up_; }

 private:
  std::optional<Fault> fault_in(const Game& game, const Reply& reply) const;

  Fault::Kind kind_;
  bool at_end_;
  std::uint64_t given_up_ = 0;
  const Campaign& campaign_;
  const SolverFactory& start_;
  Budget budget_;
  Oracle oracle_;
  std::unique_ptr<Solver> running_;
};

}  // namespace gweiqi
