#include "smt/language/meaning.hpp"

namespace gweiqi::smt {

SymbolicSource finite_source(const FiniteGame& game, const Terms& payoffs, const Term& empty) {
  Term highest = payoffs[0];
  Term lowest = payoffs[0];
  for (const Term& payoff : std::span(payoffs).subspan(1)) {
    highest = payoff.is_bool() ? highest || payoff : choose(payoff > highest, payoff, highest);
    lowest = payoff.is_bool() ? lowest && payoff : choose(payoff < lowest, payoff, lowest);
  }
  const auto exists = [numerals = game.numerals](const VertexFunction& holds) {
    Terms cases;
    for (const Term& v : numerals) cases.push_back(holds(v));
    return any_of(numerals[0].ctx(), cases);
  };
  return {.game = game.symbolic,
          .payoff = [payoffs](const Term& v) { return payoffs[vertex_of(v)]; },
          .highest = highest,
          .lowest = lowest,
          .empty = empty,
          .exists = exists};
}

Term real_number(z3::context& context, const Rational& number) {
  return context.real_val(number.get_str().c_str());
}

void Meaning::keep_to_budget() const {
  budget_.check();
  Meter(budget_).allocate(Z3_get_estimated_alloc_size());
}

Term Meaning::vertex(const Variable& variable, const Terms& binding) const {
  return variable ? binding[*variable] : source_.game.start;
}

Term Meaning::amount(const Amount& amount, const Terms& binding) const {
  switch (amount.kind) {
    case Amount::Kind::Payoff: return source_.payoff(vertex(amount.of, binding));
    case Amount::Kind::Highest: return source_.highest;
    case Amount::Kind::Lowest: return source_.lowest;
    case Amount::Kind::Empty: return source_.empty;
    case Amount::Kind::Number: break;
  }
  return real_number(context(), amount.number);
}

Term Meaning::holds(const Condition& condition, const Terms& binding) const {
  using Kind = Condition::Kind;
  Terms parts;
  switch (condition.kind) {
    case Kind::Not: return !holds(condition.parts[0], binding);
    case Kind::Same: return same(vertex(condition.u, binding), vertex(condition.v, binding));
    case Kind::Compare:
      return compare(amount(condition.amounts[0], binding), condition.comparison,
                     amount(condition.amounts[1], binding));
    case Kind::Exists:
      keep_to_budget();
      return source_.exists([&](const Term& witness) {
        Terms inner = binding;
        inner[*condition.u] = witness;
        return holds(condition.parts[0], inner);
      });
    case Kind::Move:
      for (const Player player : kPlayers) {
        if (condition.mover.value_or(player) != player) continue;
        parts.push_back(source_.game.has_move(context().bool_val(player == Player::Max),
                                              vertex(condition.u, binding),
                                              vertex(condition.v, binding)));
      }
      return any_of(context(), parts);
    case Kind::And:
    case Kind::Or: break;
  }
  for (const Condition& part : condition.parts) parts.push_back(holds(part, binding));
  return (condition.kind == Kind::And ? all_of : any_of)(context(), parts);
}

Term Meaning::payoff(const Spot& spot) const {
  return amount(transform_.tags[spot.tag].pays, {spot.of});
}

Term Meaning::gives(const MoveLine& line, const Spot& from, const Spot& to) const {
  if (line.from.tag != from.tag || line.to.tag != to.tag) return context().bool_val(false);
  // The two ends fix the variables of the places. Where both name one variable, they must agree.
  Terms binding(line.variables, source_.game.start);
  if (line.from.of) binding[*line.from.of] = from.of;
  if (line.to.of) binding[*line.to.of] = to.of;
  Terms needs;
  if (copies(from.tag)) needs.push_back(same(vertex(line.from.of, binding), from.of));
  if (copies(to.tag)) needs.push_back(same(vertex(line.to.of, binding), to.of));
  if (from.tag == to.tag) {
    needs.push_back(copies(to.tag) ? !same(from.of, to.of) : Term(context().bool_val(false)));
  }
  const Term fits = all_of(context(), needs);
  return fits.is_false() ? fits : fits && holds(line.condition, binding);
}

Term Meaning::has_move(const Term& by_max, const Spot& from, const Spot& to) const {
  keep_to_budget();
  Terms ways;
  for (const MoveLine& line : transform_.moves) {
    if (line.from.tag != from.tag || line.to.tag != to.tag) continue;
    const Term given = gives(line, from, to);
    if (given.is_false()) continue;
    ways.push_back(line.owner == Owner::Both  ? given
                   : line.owner == Owner::Max ? by_max && given
                                              : !by_max && given);
  }
  return any_of(context(), ways);
}

}  // namespace gweiqi::smt
