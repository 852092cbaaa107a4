// One case of a claim: a game, and a choice for each given.
#pragma once

#include <map>

#include "model/language/claim_file.hpp"

namespace gweiqi {

/// A given has one of these parts, by its kind. A vertex or a number is a list of one.
struct Choice {
  std::vector<Vertex> vertices;
  std::vector<Rational> numbers;
  std::set<std::pair<Vertex, Vertex>> pairs;  ///< A set has (v, v) for each member.

  /// Vertex 0, the number 0, the empty set, or the map that changes nothing.
  static Choice plainest(Given::Kind kind, std::size_t vertices);
  bool operator==(const Choice&) const = default;
};

struct Setting {
  Game game;
  std::vector<Choice> givens;
};

/// A choice as --given takes it: "a" or "7.5"; "a,b" for a set; "a:b,b:a" for a map or a relation;
/// "a:1,b:2" for a weight. A vertex that is left out maps to itself, or weighs 0.
std::string write_choice(const Given& given, const Choice& choice, const Game& game);
/// Throws InputError.
Choice parse_choice(const Given& given, std::string_view text, const Game& game);

/// The setting on another game, where the vertex v has become image[v] or is gone.
Setting carried_over(const ClaimFile& file, const Setting& setting, Game game,
                     const std::vector<Step>& image);

/// "NAME=CHOICE" for each given.
std::vector<std::string> write_givens(const ClaimFile& file, const Setting& setting);
/// Throws InputError unless each given is there once.
Setting parse_givens(const ClaimFile& file, Game game, const std::vector<std::string>& givens);

}  // namespace gweiqi
