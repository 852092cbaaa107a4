#include "smt/rules/rules.hpp"

#include "model/core/rules.hpp"
#include "smt/finding.hpp"

namespace gweiqi::smt {

Term VertexSet::contains(const Term& v) const {
  Terms ways;
  if (base) ways.push_back(base(v));
  for (const auto& [when, vertex] : added) ways.push_back(when && same(vertex, v));
  return any_of(v.ctx(), ways);
}

void VertexSet::add(const Term& when, const Term& v) {
  if (!when.is_false()) added.push_back({when, v});
}

SymbolicState Rules::initial(const SymbolicGame& game) const {
  const Term no = game.start.ctx().bool_val(false);
  SymbolicState state{no, game.start, no, no, no};
  rules::initial(game, state);
  return state;
}

Term Rules::is_over(const SymbolicState& state) const { return rules::is_over(state); }

Term Rules::allows(const SymbolicGame& game, const SymbolicState& state,
                   const SymbolicStep& step) const {
  return !is_over(state) && rules::allows(game, state, step);
}

SymbolicState Rules::after(const SymbolicGame& game, const SymbolicState& state,
                           const SymbolicStep& step) const {
  SymbolicState next = state;
  rules::after(game, next, step);
  return next;
}

const Rules& standard_rules() {
  static const Rules rules;
  return rules;
}

}  // namespace gweiqi::smt
