// The expressions of claim files. One tree serves the evaluator, Z3 and the reports.
#pragma once

#include <gweiqi/game.hpp>

#include <functional>
#include <set>
#include <span>

namespace gweiqi {

enum class Comparison : std::uint8_t { Less, AtMost, Equal, Unequal, AtLeast, Greater };
inline constexpr std::string_view kComparisons[] = {"<", "<=", "=", "!=", ">=", ">"};

// clang-format off
enum class Op : std::uint8_t {
  // Vertices.
  Variable, Start, Current, GivenVertex, Map,
  Place,  ///< A target vertex: the tag `index`, of the vertices in `parts`.
  // Amounts. Scaled is `number` times its part, and If has a condition and two amounts.
  Number, Payoff, Highest, Lowest, Empty, GivenNumber, Weight, Size, Sum, Scaled, If, Longest,
  Value, ValueIfMaxMoves, ValueIfMinMoves, Length, Passes, MaxBarredCount, MinBarredCount,
  // Conditions. With no parts, And is true and Or is false. A quantifier binds the variable `index`.
  And, Or, Not, Implies, Iff, Exists, Forall, Same, Compare, Move, MaxMove, MinMove, Set, Relation,
  Reaches, Acyclic, MaxToMove, Over, Placed, At, Visited, MaxBarred, MinBarred,
};
// clang-format on

enum class Type : std::uint8_t { Vertex, Place, Amount, Condition };

struct Expr {
  Op op = Op::And;
  std::vector<Expr> parts;
  std::size_t index =
      0;             ///< Of a variable, a given or a tag. No two variables of a file share one.
  std::string name;  ///< Of the same.
  Rational number;
  Comparison comparison = Comparison::Equal;
  bool of_target = false;  ///< It is about the target's value or state.

  Type type() const;
  /// As a file would have it.
  std::string text() const;

  /// Whether it or any expression within it passes the test.
  bool any(const std::function<bool(const Expr&)>& test) const;
  bool mentions(Op wanted) const;
  bool mentions_value() const;
  bool mentions_state() const;
  bool mentions_target() const;
  std::set<std::size_t> free_variables() const;
  /// With `other` in place of each expression within it that passes the test.
  Expr replacing(const std::function<bool(const Expr&)>& test, const Expr& other) const;
  Expr replacing(std::size_t variable, const Expr& other) const;
};

Expr compared(Expr left, Comparison comparison, Expr right);
Expr constant(const Rational& number);

/// A word of the language that is written like a call.
struct Builtin {
  /// What it needs: nothing, a whole game as in `show`, a state as in `always`, or either.
  enum class About : std::uint8_t { Graph, WholeGame, State, GameOrState };

  std::string_view name;
  Op op;
  std::size_t arity;
  About about;
  bool of_target = false;
};

std::span<const Builtin> builtins();

/// For anything with the six comparisons: numbers, or a solver's terms.
template <typename Number>
auto compare(const Number& a, Comparison comparison, const Number& b) {
  switch (comparison) {
    case Comparison::Less: return a < b;
    case Comparison::AtMost: return a <= b;
    case Comparison::Equal: return a == b;
    case Comparison::Unequal: return a != b;
    case Comparison::AtLeast: return a >= b;
    case Comparison::Greater: break;
  }
  return a > b;
}

}  // namespace gweiqi
