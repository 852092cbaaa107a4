// All that a claim file can ask about its source game and its givens, as Z3's unknowns.
#pragma once

#include <map>

#include "model/language/setting.hpp"
#include "smt/rules/finite_game.hpp"

namespace gweiqi::smt {

using VertexFunction = std::function<Term(const Term& vertex)>;

/// Every setting of a claim at once. The file must outlive it.
class World {
 public:
  /// The vertices are an enumeration and the unknowns are functions. With size 0 the vertices are
  /// an uninterpreted sort, which stands for every size.
  World(z3::context& context, const ClaimFile& file, std::size_t size);
  /// For a SAT solver: one rule set, the start at vertex 0, and a constant for each entry of each
  /// unknown. The payoffs are Booleans if the claim only passes them on.
  World(z3::context& context, const ClaimFile& file, std::size_t size, const RuleSet& rules);
  World(const World&) = delete;

  const ClaimFile& file() const { return file_; }
  z3::context& context() const { return sort_.ctx(); }
  const z3::sort& sort() const { return sort_; }
  /// Empty if they may be any number.
  const Terms& vertices() const { return vertices_; }
  const SymbolicGame& game() const { return game_; }

  Term exists(const VertexFunction& holds) const;
  Term for_all(const VertexFunction& holds) const;
  Term size() const;
  /// Of either player.
  Term has_move(const Term& from, const Term& to) const;
  Term reaches(const Term& from, const Term& to) const;
  Term acyclic() const;
  Term payoff(const Term& vertex) const;
  Term empty() const;
  /// The best payoff for that player.
  Term extreme(Player player) const;
  Term given(std::size_t index, const Terms& arguments) const;

  // Of any size.

  /// What a proof may know of `highest`, `lowest` and `reaches`, each under a name.
  std::map<std::string, Term> facts() const;
  /// In SMT-LIB, the unknowns that have been mentioned so far.
  std::string declarations() const;

  // Of a known size.

  Vertex vertex_in(const z3::model& model, const Term& vertex) const;
  Setting setting_in(const z3::model& model) const;
  /// One small fact for each entry of a setting of this size, where the world leaves it open.
  Terms facts_of(const Setting& setting) const;

 private:
  SymbolicGame unknown_game() const;
  Term unknown(const std::string& name, const Terms& arguments, const z3::sort& range) const;
  /// By cases on which vertex it is.
  Term look_up(const Term& vertex, const std::function<Term(Vertex)>& entry) const;

  const ClaimFile& file_;
  std::optional<RuleSet> rules_;
  Terms vertices_;
  z3::sort sort_;
  z3::sort payoffs_;
  mutable std::map<std::string, std::string> declarations_;
  mutable std::vector<Terms> closure_;
  SymbolicGame game_;
};

Term real_number(z3::context& context, const Rational& number);
/// A name from a file as any solver reads it. The number keeps it apart from every other.
std::string symbol_for(const std::string& kind, std::size_t number, const std::string& name);

}  // namespace gweiqi::smt
