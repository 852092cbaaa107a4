// Everything that gweiqi::testing offers: the model, generators for RapidCheck properties, and
// GoogleTest assertions for the solver campaign and for a law over every small game.
#pragma once

#include <gweiqi/check_solver.hpp>
#include <gweiqi/every_game.hpp>
#include <gweiqi/generators.hpp>
#include <gweiqi/model.hpp>

#include <gtest/gtest.h>

#include <type_traits>

namespace gweiqi {

namespace detail {

template <typename Value>
Rational exactly(const Value& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    return exact_value(value);
  } else if constexpr (std::is_integral_v<Value>) {
    return Rational(std::to_string(value));
  } else {
    return value;
  }
}

}  // namespace detail

/// EXPECT_TRUE(gweiqi::passes_check(solver)), for any copyable callable from a Game to its value.
/// The value may be an integer, a floating-point number or a Rational.
template <typename Solver>
::testing::AssertionResult passes_check(Solver solver, const CheckOptions& options = {}) {
  const CheckResult result = check_solver(
      [solver](const Game& game) mutable { return detail::exactly(solver(game)); }, options);
  return ::testing::AssertionResult(result.passed) << '\n' << result.report;
}

/// EXPECT_TRUE(gweiqi::passes_family_check("go 1x4", solver)), for any copyable callable from a
/// Position to its value, or to whether the player to move wins.
template <typename Solver>
::testing::AssertionResult passes_family_check(std::string_view family, Solver solver,
                                               const FamilyOptions& options = {}) {
  const FamilyCheckResult result = check_family(
      family,
      [solver](const Position& position) mutable { return detail::exactly(solver(position)); },
      options);
  return ::testing::AssertionResult(result.passed) << '\n' << result.report;
}

/// EXPECT_TRUE(gweiqi::holds_for_every_game({4}, law)), for any callable from a Game to a bool.
inline ::testing::AssertionResult holds_for_every_game(
    const EveryGame& games, const std::function<bool(const Game&)>& law) {
  const EveryGameResult result = check_every_game(games, law);
  if (!result.counterexample)
    return ::testing::AssertionSuccess() << "it holds for " << result.games << " games";
  return ::testing::AssertionFailure() << "it fails for " << write_game(*result.counterexample);
}

}  // namespace gweiqi
