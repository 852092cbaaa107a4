#include "smt/induction/inference.hpp"

namespace gweiqi::smt {
namespace {

struct Transition {
  Term possible;
  States next;
};

Transition both_pass(const AnyPair& pair, const States& now) {
  const Side& source = pair.source();
  const Side& target = pair.target();
  return {source.allows(now.source, source.pass()) && target.allows(now.target, target.pass()),
          {source.after(now.source, source.pass()), target.after(now.target, target.pass())}};
}

Transition both_move(const AnyPair& pair, const Relation& relation, States now, std::size_t moves) {
  Terms needs;
  for (std::size_t k = 1; k <= moves; ++k) {
    const SymbolicStep step = move_to(fresh("to", now.target.at.get_sort()));
    needs.push_back(pair.target().allows(now.target, step));
    needs.push_back(k == moves ? relation.rests_at(step.to) : !relation.rests_at(step.to));
    now.target = pair.target().after(now.target, step);
  }
  const SymbolicStep step = move_to(pair.original(now.target.at));
  needs.push_back(pair.source().allows(now.source, step));
  return {all_of(pair.context(), needs), {pair.source().after(now.source, step), now.target}};
}

}  // namespace

void infer(Session& session, const AnyPair& pair, std::size_t depth, Candidates& candidates,
           Relation& relation) {
  const States now = pair.any_states();
  const Term x = fresh("x", pair.source_vertices());
  relation.clauses = candidates.clauses();
  const auto weaken = [&](const Term& premise, const States& next) {
    const Terms atoms = relation.atoms(next, x);
    const auto model = session.satisfy("", premise && !relation.clauses_hold(atoms));
    if (!model) return false;
    AtomSet true_atoms = 0;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      if (holds_in(*model, atoms[i])) true_atoms |= AtomSet{1} << i;
    }
    candidates.admit(true_atoms);
    if (candidates.clauses() == relation.clauses) throw ProofFailed("Z3's model breaks no clause");
    relation.clauses = candidates.clauses();
    return true;
  };

  while (weaken(pair.context().bool_val(true), pair.initial())) {
  }
  std::vector<Transition> transitions = {both_pass(pair, now)};
  // An even number of moves would leave the wrong player to move.
  for (std::size_t moves = 1; moves <= depth; moves += 2) {
    transitions.push_back(both_move(pair, relation, now, moves));
  }
  for (std::size_t turn = 0, survived = 0; survived < transitions.size(); ++turn, ++survived) {
    const auto& [possible, next] = transitions[turn % transitions.size()];
    while (weaken(pair.axioms() && relation.holds(now) && possible, next)) survived = 0;
  }
}

}  // namespace gweiqi::smt
