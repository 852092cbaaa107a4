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

  Trials(Fault::Kind kind, const Campaign& campaign, const SolverFactory& solver,
         const Budget& budget);

  Fault::Kind kind() const { return kind_; }

  /// The fault, if a new solver answers all the games but the last rightly, and has it there.
  std::optional<Outcome> repeat(std::span<const Game> games, Pace pace = Pace::Together) const;
  /// The same for one game. Starting a solver can be slow, so a running one is asked first, and
  /// believed if it answers rightly.
  std::optional<Outcome> fails(const Game& game);
  /// The fault of a new solver on this game, of whatever kind.
  std::optional<Fault> any_fault(const Game& game) const;
  /// A running solver's reply, which is not graded.
  Reply ask(const Game& game);
  /// A second line that a new solver writes in reply to one game.
  std::optional<std::string> surplus_line(const Game& game) const;

 private:
  std::optional<Fault> fault_in(const Game& game, const Reply& reply) const;

  Fault::Kind kind_;
  const Campaign& campaign_;
  const SolverFactory& start_;
  Budget budget_;
  Oracle oracle_;
  std::unique_ptr<Solver> running_;
};

}  // namespace gweiqi
