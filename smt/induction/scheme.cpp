#include "smt/induction/scheme.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <ranges>

namespace gweiqi::smt {

Term Plan::holds(const Problem& problem, const Moment& moment) const {
  Terms parts;
  for (const Expr& part : invariant) {
    if (parts.emplace_back(problem.meaning.always(part, moment)).is_false()) break;
  }
  return all_of(problem.context, parts);
}

std::string Plan::define_invariant(const Problem& any) const {
  return fmt::format(
      "(define-fun {}.holds ((s source.State) (n Int){}) Bool (and (source.usual s) {} {}))\n",
      name, any.target ? " (t target.State)" : "", any.target ? "(target.usual t)" : "",
      holds(any, any.named_moment()).to_string());
}

std::string Goal::steps() const {
  std::string text;
  for (const Fact& fact : facts) text += fact.steps + '\n';
  for (const auto& [word, step] : std::views::reverse(names)) {
    const auto ends_with = [&, &word = word](char end) {
      return text.find(' ' + word + end) != std::string::npos;
    };
    if (ends_with(' ') || ends_with(')') || ends_with('\n')) text.insert(0, step + '\n');
  }
  return text;
}

Goal start_goal(const Plan& plan, const Problem& small) {
  const auto trouble = [&small](const z3::model& /*model*/) {
    return Goal::Trouble{.next = small.initial()};
  };
  return {"start", {}, {}, plan.holds(small, small.initial()), trouble};
}

const Lookahead::Node& Lookahead::root(const std::string& name, const SymbolicState& state) {
  z3::context& context = side_.empty.ctx();
  const Node node{name,
                  state,
                  value_ ? value_(state) : fresh("value", context.real_sort()),
                  context.bool_val(true),
                  context.bool_val(true),
                  {fresh("best_pass", context.bool_sort()), fresh("best_to", side_.vertices())},
                  0};
  return nodes_.emplace(name, node).first->second;
}

const Lookahead::Node* Lookahead::move(const Node& from, const Term& to, const std::string& text) {
  return step(from, move_to(to), "false " + text);
}

const Lookahead::Node* Lookahead::pass(const Node& from) {
  return step(from, side_.pass(), "true " + side_.name + ".start");
}

void Lookahead::pass_out(const Node* from) {
  for (int passes = 0; passes <= 2 && from != nullptr; ++passes) from = pass(*from);
}

// As `value-is` of lib/value.proof.
void Lookahead::state_minimax(const Node& node) {
  if (!stated_.insert(node.name).second) return;
  const Term over = side_.is_over(node.state);
  const Term ends = over.is_false() ? over : same(node.value, side_.pays(node.state));
  goal_.facts.push_back({choose(over, ends, side_.allows(node.state, node.best)),
                         fmt::format("(use {}.value-is {})", side_.name, node.name)});
}

// As `step` of lib/value.proof.
const Lookahead::Node* Lookahead::step(const Node& from, const SymbolicStep& step,
                                       const std::string& text) {
  constexpr std::size_t kMostNodes = 4'000;
  state_minimax(from);
  const std::string way = from.name + ' ' + text;
  if (nodes_.contains(way)) return &nodes_.at(way);
  const Term allowed = side_.allows(from.state, step);
  if (allowed.is_false()) return nullptr;
  if (nodes_.size() > kMostNodes) throw LimitReached("the limit on the size of a strategy");
  root(way, side_.after(from.state, step));
  Node& next = nodes_.at(way);
  next.name = side_.name.front() + std::to_string(nodes_.size());
  next.legal = from.legal && allowed;
  next.depth = from.depth + 1;
  const Term descends = fresh("descends", allowed.get_sort());
  next.is_nearer_end = from.is_nearer_end && descends;
  goal_.names.push_back(
      {next.name, fmt::format("(let {0} {1}.State ({1}.after {2}))", next.name, side_.name, way)});
  const Term no_better =
      choose(from.state.max_to_move, from.value >= next.value, from.value <= next.value);
  const Term is_best = !side_.is_over(from.state) && same(step.is_pass, from.best.is_pass) &&
                       (step.is_pass || same(step.to, from.best.to));
  goal_.facts.push_back({implication(allowed, no_better && descends) &&
                             implication(is_best, allowed && same(from.value, next.value)),
                         fmt::format("(use {}.step {})", side_.name, way),
                         side_.name == "target" ? next.depth : 0});
  return &next;
}

}  // namespace gweiqi::smt
