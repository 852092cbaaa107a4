#include <gweiqi/reference.hpp>

#include <fmt/format.h>
#include <rapidcheck/Assertions.h>

#include "properties/laws/exploration.hpp"
#include "properties/theory/laws.hpp"

namespace gweiqi::law {
namespace {

void both_equal(const NormalForm& form, const Rational& value, const Theory& theory) {
  if (theory.max_min(form) != value || form.min_max() != value) {
    RC_FAIL(fmt::format("over {} x {} strategies, max-min is {} and min-max {}; the value is {}",
                        form.rows(), form.columns(), theory.max_min(form).get_str(),
                        form.min_max().get_str(), value.get_str()));
  }
}

}  // namespace

void maximin_below_minimax(const NormalForm& form, const Theory& theory) {
  RC_ASSERT(theory.max_min(form) <= form.min_max());
  const bool equal = theory.max_min(form) == form.min_max();
  const bool has_saddle = !form.saddle_points().empty();
  RC_ASSERT(equal == has_saddle);
}

void always_saddle(const NormalForm& form, const Theory& theory) {
  if (theory.max_min(form) != form.min_max()) {
    RC_FAIL(fmt::format("max-min is {}, but min-max is {}", theory.max_min(form).get_str(),
                        form.min_max().get_str()));
  }
}

void zermelo(const GameTree& tree, const Theory& theory) {
  const Rational minimax = theory.tree_value(tree);
  both_equal(normal_form(tree), minimax, theory);
  both_equal(theory.strategies_of(theory.positional(tree, {})), minimax, theory);
}

void zermelo_for_gweiqi(const Game& game, const Machine& machine, const Theory& theory) {
  const PositionalGame positional = theory.positional(unfold(game, kLawBudget, machine).tree, {});
  both_equal(theory.strategies_of(positional), value_of(game, machine), theory);
}

void zermelo_forgetful(const PositionalGame& game, const Theory& theory) {
  both_equal(theory.strategies_of(game), theory.tree_value(unfold(game)), theory);
}

void gweiqi_is_positional(const Game& game, const Machine& machine, const Theory& theory) {
  const auto [tree, play_at] = unfold(game, kLawBudget, machine);
  const PositionalGame positional = theory.positional(tree, {});
  // Runs give distinct plays of the literal rules, and there are as many as there are plays.
  std::set<Play> plays;
  for (const auto& [run, outcome] : positional.outcomes()) {
    RC_ASSERT(run.size() >= std::size_t{2});
    const Play& play = play_at.at(run[run.size() - 2]);
    const bool is_new_play = !first_violation(game, play) && plays.insert(play).second;
    RC_ASSERT(is_new_play);
    RC_ASSERT(outcome == play_payoff(game, play));
  }
  RC_ASSERT(plays.size() == count_plays(game, kLawBudget, machine).plays.get_ui());
  RC_ASSERT(theory.tree_value(unfold(positional)) == value_of(game, machine));
}

void finite_duration(const Levels& levels, const Theory& theory) {
  RC_ASSERT(levels.is_ending(kEnding));
  const bool potentially_finite = theory.potentially_finite(levels, kEnding);
  const bool of_finite_duration = levels.duration(kEnding).has_value();
  RC_ASSERT(potentially_finite == of_finite_duration);
}

void return_match(const GameTree& tree, const Theory& theory) {
  // Each player secures at least 0, so neither gets more.
  RC_ASSERT(theory.tree_value(theory.with_return_game(tree, {})) == Rational(0));
}

void chance_determined(const GameTree& tree, const Theory& theory) {
  both_equal(normal_form(tree), theory.tree_value(tree), theory);
}

void kuhn(const GameTree& tree, const Theory& theory) {
  const Profile profile = theory.induction(tree);
  if (const auto deviation = profitable_deviation(tree, profile)) {
    const std::size_t player = deviation->player;
    RC_FAIL(fmt::format("backward induction gives player {} only {}, and another strategy {}",
                        player, expected_payoff(tree, profile, player).get_str(),
                        expected_payoff(tree, deviation->profile, player).get_str()));
  }
}

}  // namespace gweiqi::law
