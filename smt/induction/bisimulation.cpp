// Lock-step bisimulation.
//
// The initial states are related. At related states, erasing the tag maps the target's legal steps
// into the source's (`no-extra-step`), onto them (`no-missing-step`) and one to one
// (`no-twin-steps`), and the states after a step and its erasure are related again. So, by
// induction on their length, erasing maps the target's openings one to one onto the source's.
// Related states are over together and then pay the same (`end`), so it does the same for plays,
// and keeps their payoffs.
#include "smt/induction/obligations.hpp"

namespace gweiqi::smt {

bool bisimulation(const AnyPair& pair, const Relation& relation, const Discharge& holds) {
  z3::context& context = pair.context();
  const Side& source = pair.source();
  const Side& target = pair.target();
  const States now = pair.any_states();
  const Term given = pair.axioms() && relation.holds(now);

  const SymbolicStep step = any_step(target.game(), "target_step");
  const SymbolicStep erased{step.is_pass, pair.original(step.to)};
  const Term legal = target.allows(now.target, step);
  const Term twin = context.constant("twin", step.to.get_sort());
  const SymbolicStep wanted = any_step(source.game(), "source_step");

  std::vector<std::size_t> copying;
  Terms lifts = {wanted.is_pass && target.allows(now.target, target.pass())};
  for (std::size_t tag = 0; tag < pair.transform().tags.size(); ++tag) {
    if (!pair.meaning().copies(tag)) continue;
    copying.push_back(tag);
    const SymbolicStep lift = move_to(pair.vertex({tag, wanted.to}));
    lifts.push_back(!wanted.is_pass && target.allows(now.target, lift));
  }

  const Term matched =
      (step.is_pass || pair.has_tag_among(step.to, copying)) && source.allows(now.source, erased) &&
      relation.holds({source.after(now.source, erased), target.after(now.target, step)});
  const Term has_twin =
      all_of(context, {!step.is_pass, target.allows(now.target, move_to(twin)),
                       same(pair.original(twin), erased.to), !same(twin, step.to)});
  const Term over = source.is_over(now.source);
  const Term same_payoff = same(pair.source_payoff(now.source), pair.target_payoff(now.target));
  return holds({"start", {pair.axioms()}, relation.holds(pair.initial())}) &&
         holds({"no-extra-step", {given, legal}, matched}) &&
         holds({"no-missing-step",
                {given, source.allows(now.source, wanted)},
                any_of(context, lifts)}) &&
         holds({"no-twin-steps", {given, legal}, !has_twin}) &&
         holds({"end",
                {given},
                same(over, target.is_over(now.target)) && implication(over, same_payoff)});
}

}  // namespace gweiqi::smt
