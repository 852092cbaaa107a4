#include "smt/induction/attempt.hpp"

#include <algorithm>
#include <utility>

#include "model/language/apply.hpp"

namespace gweiqi::smt {
namespace {

/// For each term, a new constant under which the solver holds it.
Terms switches_for(z3::solver& solver, const Terms& terms) {
  Terms switches;
  for (const Term& term : terms)
    solver.add(implication(switches.emplace_back(fresh("on", term.get_sort())), term));
  return switches;
}

Terms terms_of(const std::vector<Goal::Fact>& facts) {
  Terms terms;
  for (const Goal::Fact& fact : facts) terms.push_back(fact.term);
  return terms;
}

template <typename Item>
std::vector<Item> picked(const std::vector<Item>& items, const std::vector<std::size_t>& indices) {
  std::vector<Item> some;
  some.reserve(indices.size());
  for (const std::size_t index : indices) some.push_back(items[index]);
  return some;
}

/// Shrinks the core of the last answer. If `fully`, none of what is left can be spared.
std::vector<std::size_t> needed_of(Session& session, z3::solver& solver, const Terms& switches,
                                   bool fully) {
  std::vector<std::size_t> needed = core_of(solver, switches);
  for (std::size_t before = switches.size(); !needed.empty() && needed.size() < before;) {
    before = needed.size();
    if (!session.satisfiable(solver, picked(switches, needed))) needed = core_of(solver, switches);
  }
  for (std::size_t i = fully ? needed.size() : 0; i-- > 0;) {
    std::vector<std::size_t> fewer = needed;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (!session.satisfiable(solver, picked(switches, fewer))) needed = fewer;
  }
  return needed;
}

/// An implication and its converse, as one equivalence.
std::optional<Expr> joined_with_converse(const Expr& a, const Expr& b) {
  if (a.op != b.op || (a.op != Op::Forall && a.op != Op::Implies)) return std::nullopt;
  if (a.op == Op::Implies) {
    const bool converse =
        a.parts[0].text() == b.parts[1].text() && a.parts[1].text() == b.parts[0].text();
    return converse ? std::optional(Expr{Op::Iff, a.parts}) : std::nullopt;
  }
  const std::optional<Expr> body = joined_with_converse(a.parts[0], b.parts[0]);
  return body ? std::optional(Expr{Op::Forall, {*body}, a.index, a.name}) : std::nullopt;
}

/// A game in a model, with a term for each of its vertices.
Stuck::Side side_in(const z3::model& model, const Game& game, const Terms& vertices,
                    const SymbolicState& state, const std::optional<SymbolicStep>& step) {
  const auto holds = [&](const Term& term) { return holds_in(model, term); };
  const auto which = [&](const Term& term) {
    return Vertex(
        std::ranges::find_if(vertices, [&](const Term& v) { return holds(same(v, term)); }) -
        vertices.begin());
  };
  Stuck::Side side{game,
                   {.at = holds(state.placed) ? Step(which(state.at)) : std::nullopt,
                    .to_move = holds(state.max_to_move) ? Player::Max : Player::Min,
                    .passes = holds(state.passed_twice) ? 2
                              : holds(state.passed)     ? 1
                                                        : 0,
                    .bars = Bars(game.size())}};
  for (Vertex v; v < game.size(); ++v) {
    if (holds(state.barred_to_max.contains(vertices[v]))) side.state.bars.add(Player::Max, v);
    if (holds(state.barred_to_min.contains(vertices[v]))) side.state.bars.add(Player::Min, v);
  }
  if (step) side.step.emplace(holds(step->is_pass) ? kPass : which(step->to));
  return side;
}

/// What would make a counterexample easy to read: few moves, few bars, no pass and plain payoffs.
Terms plain_wishes(const Problem& world, const Moment& now, const Terms& places) {
  const auto number = [&](int n) { return real_number(world.context, n); };
  Terms wishes = {same(world.source.game.start, world.world.vertices()[0]), !now.source->passed,
                  now.source->max_to_move};
  for (const Term& u : world.world.vertices()) {
    for (const Term& v : world.world.vertices()) wishes.push_back(!world.world.has_move(u, v));
    const Term paid = world.world.payoff(u);
    wishes.insert(wishes.end(),
                  {same(paid, number(0)) || same(paid, number(1)) || same(paid, number(2)),
                   same(paid, number(0)) || same(paid, number(1))});
  }
  for (const Term& v : world.world.vertices())
    wishes.insert(wishes.end(),
                  {!now.source->barred_to_max.contains(v), !now.source->barred_to_min.contains(v)});
  for (const Term& v : places)
    wishes.insert(wishes.end(),
                  {!now.target->barred_to_max.contains(v), !now.target->barred_to_min.contains(v)});
  wishes.emplace_back(now.amount({Op::Length}) >= 0);
  return wishes;
}

}  // namespace

Attempt::Attempt(Plan plan, const Problem& small, const Problem& any)
    : plan_(std::move(plan)),
      small_(small),
      any_(any),
      scheme_(plan_.kind == Argument::Kind::Bisimulation ? bisimulation()
              : plan_.kind == Argument::Kind::Simulation ? simulation()
                                                         : invariance()),
      guesses_(plan_, small) {}

z3::solver Attempt::negation_of(const Goal& goal, const Problem& world) const {
  z3::solver solver = world.session.solver();
  // With some hundred facts, these two make Z3 several times faster.
  solver.set("arith.solver", 2U);
  solver.set("relevancy", 0U);
  solver.add(world.meaning.assumptions() && all_of(world.context, goal.given) && !goal.wanted);
  for (const Moment& moment : goal.moments) solver.add(plan_.holds(world, moment));
  return solver;
}

Attempt::Result Attempt::settle(Goal& goal) {
  Session& session = small_.session;
  z3::solver solver = negation_of(goal, small_);
  const Terms facts = switches_for(solver, terms_of(goal.facts));
  if (!session.satisfiable(solver, facts)) {
    if (!facts.empty()) goal.facts = picked(goal.facts, needed_of(session, solver, facts, false));
    return Result::Holds;
  }
  solver.add(all_of(small_.context, facts));
  const std::vector<Clause>& clauses = guesses_.clauses();
  Terms hold(clauses.size(), small_.context.bool_val(true));
  for (const Moment& moment : goal.moments)
    std::ranges::transform(hold, guesses_.hold(small_, moment), hold.begin(),
                           [](const Term& a, const Term& b) { return a && b; });
  Terms offered;
  for (auto next = hold.begin();
       next != hold.end();) {  // Longer clauses only if the shorter will not do.
    const int size = clauses[offered.size()].size();
    const auto end = hold.begin() + std::ranges::count_if(clauses, [&](const Clause& clause) {
                       return clause.size() <= size;
                     });
    std::ranges::copy(switches_for(solver, {std::exchange(next, end), end}),
                      std::back_inserter(offered));
    if (session.satisfiable(solver, offered)) continue;
    for (const std::size_t index : needed_of(session, solver, offered, true))
      plan_.invariant.push_back(guesses_.condition(clauses[index]));
    return Result::Strengthened;
  }
  return Result::Fails;
}

bool Attempt::succeeds() {
  for (bool strengthened = true; std::exchange(strengthened, false);) {
    goals_ = scheme_.goals(plan_, small_, any_);
    for (Goal& goal : goals_) {
      const Result result = settle(goal);

      if (result == Result::Fails) {
        failed_ = goal.name;
        return false;
      }
      strengthened = strengthened || result == Result::Strengthened;
    }
  }
  tidy_guesses();
  return true;
}

void Attempt::tidy_guesses() {
  const Moment now = small_.any_moment();
  for (std::size_t i = plan_.invariant.size(); i-- > stated_;) {
    Plan rest = plan_;
    rest.invariant.erase(rest.invariant.begin() + static_cast<std::ptrdiff_t>(i));
    if (!small_.session.satisfy("", rest.holds(small_, now) && !plan_.holds(small_, now)))
      plan_ = rest;
  }
  std::vector<Expr>& parts = plan_.invariant;
  for (std::size_t i = parts.size(); i-- > stated_;) {
    for (std::size_t earlier = stated_; earlier < i; ++earlier) {
      const std::optional<Expr> both = joined_with_converse(parts[earlier], parts[i]);
      if (!both) continue;
      parts[earlier] = *both;
      parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(i));
      break;
    }
  }
}

Argument Attempt::argument() const {
  Argument argument{plan_.kind};
  for (const Goal& goal : goals_) {
    for (const Goal::Fact& fact : goal.facts) argument.depth = std::max(argument.depth, fact.depth);
  }
  for (const auto* parts : {&plan_.invariant, &plan_.about_values})
    std::ranges::transform(*parts, std::back_inserter(argument.invariant), &Expr::text);
  return argument;
}

std::optional<Stuck> Attempt::stuck_in(const Problem& world) const {
  const std::vector<Goal> goals = scheme_.goals(plan_, world, any_);
  const auto goal = std::ranges::find(goals, failed_, &Goal::name);
  if (goal == goals.end()) return std::nullopt;
  z3::solver solver = negation_of(*goal, world);
  solver.add(all_of(world.context, terms_of(goal->facts)));
  for (const Moment& moment : goal->moments)
    solver.add(all_of(world.context, guesses_.hold(world, moment)));
  if (!world.session.satisfiable(solver)) return std::nullopt;
  world.session.satisfy("stuck-" + failed_, z3::mk_and(solver.assertions()));

  const Moment now = goal->moments.empty() ? world.initial() : goal->moments[0];
  Terms places;
  for (const Spot& spot : world.target ? world.meaning.all_spots() : std::vector<Spot>())
    places.push_back(world.vertex(spot));
  z3::model model = solver.get_model();
  for (const Term& wish : plain_wishes(world, now, places)) {
    if (!holds_in(model, wish)) {
      if (!world.session.satisfiable(solver, switches_for(solver, {wish}))) continue;
      model = solver.get_model();
    }
    solver.add(wish);
  }

  Goal::Trouble trouble = goal->trouble(model);
  for (const Expr& part : trouble.next ? plan_.invariant : std::vector<Expr>()) {
    if (trouble.words.empty() && !holds_in(model, world.meaning.always(part, *trouble.next))) {
      trouble.words = (goal->moments.empty() ? "this is false at the start: "
                                             : "this is false after the step: ") +
                      part.text();
    }
  }
  const Setting setting = world.world.setting_in(model);
  Stuck stuck{failed_,
              setting.givens,
              side_in(model, setting.game, world.world.vertices(), *now.source, trouble.source),
              {},
              {},
              trouble.words};
  if (world.target)
    stuck.target = side_in(model, apply_transform(world.file, setting).game, places, *now.target,
                           trouble.target);
  if (Expr{Op::And, plan_.invariant}.mentions(Op::Length) || plan_.statement.mentions(Op::Longest))
    stuck.length = number_in(model, now.amount({Op::Length}));
  return stuck;
}

}  // namespace gweiqi::smt
