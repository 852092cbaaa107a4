// A transform file as data. This one definition drives applying, testing and proving a transform.
#pragma once

#include <gweiqi/game.hpp>

namespace gweiqi {

/// A class of games, as after `from` and `to`.
struct GameClass {
  Ko ko = Ko::Positional;
  bool owners = false;  ///< Whether a move may have an owner.
  bool free_start = false;

  bool operator==(const GameClass&) const = default;
};

/// What follows `preserves`. The bounds are on the target's value, by the source's.
enum class Preserved : std::uint8_t { Plays, Value, ValueAtMost, ValueAtLeast };

/// A source vertex: the variable of that number in its line, or the start.
using Variable = std::optional<std::size_t>;
inline constexpr Variable kStart = std::nullopt;

struct Amount {
  enum class Kind : std::uint8_t { Payoff, Highest, Lowest, Empty, Number };

  Kind kind = Kind::Number;
  Variable of;      ///< For a Payoff.
  Rational number;  ///< For a Number.
};

enum class Comparison : std::uint8_t { Less, AtMost, Equal, Unequal, AtLeast, Greater };

struct Condition {
  enum class Kind : std::uint8_t { And, Or, Not, Exists, Move, Same, Compare };

  Kind kind = Kind::And;         ///< With no parts, And is true.
  std::vector<Condition> parts;  ///< One for Not and Exists.
  Variable u;                    ///< Exists binds u; Move asks for u -> v, and Same for u = v.
  Variable v;
  std::optional<Player> mover;  ///< Who must have the Move; empty if either will do.
  std::vector<Amount> amounts;  ///< The two sides of a Compare.
  Comparison comparison = Comparison::Equal;
};

/// A `vertex` line: a copy of every source vertex, which is variable 0 of `pays`, or a new vertex.
struct Tag {
  std::string name;
  bool copies = true;
  Amount pays;
};

/// A target vertex. A new vertex ignores `of`.
struct Place {
  std::size_t tag = 0;
  Variable of;
};

struct MoveLine {
  Owner owner = Owner::Both;
  Place from;
  Place to;
  Condition condition;
  std::size_t in_places = 0;  ///< The variables of the places come first: 0, 1 or 2 of them.
  std::size_t variables = 0;  ///< With those of `exists`, each of which has its own number.
  std::size_t line = 0;       ///< Where it stands in its file, and how it reads there.
  std::string text;
};

/// Well-formed if it comes from transform_file.hpp.
struct ClaimFile {
  std::string name;
  GameClass from;
  GameClass to;
  Preserved preserves = Preserved::Value;
  std::vector<Tag> tags;
  Place start;
  std::vector<MoveLine> moves;
};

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

/// The numbers that the file mentions, ascending and without repeats.
std::vector<Rational> constants_of(const ClaimFile& transform);
/// It has no number and compares no payoffs. Then it commutes with every non-decreasing change of
/// the payoffs, and by `order-invariance` win/loss payoffs decide its claim.
bool only_passes_payoffs_on(const ClaimFile& transform);

/// As the file spells them: "per-player owners" and "value at-most".
std::string name_of(const GameClass& rules);
std::string name_of(Preserved preserved);

}  // namespace gweiqi
