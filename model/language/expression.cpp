#include "model/language/expression.hpp"

#include <algorithm>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

const Builtin* builtin_of(const Expr& expr) {
  for (const Builtin& word : builtins()) {
    if (word.op == expr.op && word.of_target == expr.of_target) return &word;
  }
  return nullptr;
}

/// A part is put in parentheses if it binds no more tightly than the whole.
int binding_power(const Expr& expr) {
  constexpr Op kLoosestFirst[] = {Op::Iff,     Op::Implies, Op::Or,  Op::And,   Op::Not,
                                  Op::Compare, Op::If,      Op::Sum, Op::Scaled};
  const bool is_unequal = expr.op == Op::Not && expr.parts[0].op == Op::Same;
  const Op op = expr.op == Op::Same || is_unequal ? Op::Compare : expr.op;
  return static_cast<int>(std::ranges::find(kLoosestFirst, expr.parts.empty() ? Op::Number : op) -
                          kLoosestFirst);
}

}  // namespace

std::span<const Builtin> builtins() {
  using enum Builtin::About;
  static constexpr Builtin kWords[] = {{"start", Op::Start, 0, Graph},
                                       {"payoff", Op::Payoff, 1, Graph},
                                       {"highest", Op::Highest, 0, Graph},
                                       {"lowest", Op::Lowest, 0, Graph},
                                       {"empty", Op::Empty, 0, Graph},
                                       {"size", Op::Size, 0, Graph},
                                       {"move", Op::Move, 2, Graph},
                                       {"max_move", Op::MaxMove, 2, Graph},
                                       {"min_move", Op::MinMove, 2, Graph},
                                       {"reaches", Op::Reaches, 2, Graph},
                                       {"acyclic", Op::Acyclic, 0, Graph},
                                       {"true", Op::And, 0, Graph},
                                       {"false", Op::Or, 0, Graph},
                                       {"longest", Op::Longest, 0, WholeGame},
                                       {"value", Op::Value, 0, GameOrState},
                                       {"target_value", Op::Value, 0, WholeGame, true},
                                       {"value_if_max_moves", Op::ValueIfMaxMoves, 0, State},
                                       {"value_if_min_moves", Op::ValueIfMinMoves, 0, State},
                                       {"current", Op::Current, 0, State},
                                       {"length", Op::Length, 0, State},
                                       {"passes", Op::Passes, 0, State},
                                       {"max_barred_count", Op::MaxBarredCount, 0, State},
                                       {"min_barred_count", Op::MinBarredCount, 0, State},
                                       {"max_to_move", Op::MaxToMove, 0, State},
                                       {"over", Op::Over, 0, State},
                                       {"placed", Op::Placed, 0, State},
                                       {"visited", Op::Visited, 1, State},
                                       {"max_barred", Op::MaxBarred, 1, State},
                                       {"min_barred", Op::MinBarred, 1, State},
                                       {"target_passes", Op::Passes, 0, State, true},
                                       {"target_max_to_move", Op::MaxToMove, 0, State, true},
                                       {"target_over", Op::Over, 0, State, true},
                                       {"target_placed", Op::Placed, 0, State, true},
                                       {"target_at", Op::At, 1, State, true},
                                       {"target_visited", Op::Visited, 1, State, true},
                                       {"target_max_barred", Op::MaxBarred, 1, State, true},
                                       {"target_min_barred", Op::MinBarred, 1, State, true}};
  return kWords;
}

Type Expr::type() const {
  if (op <= Op::Place) return op == Op::Place ? Type::Place : Type::Vertex;
  return op < Op::And ? Type::Amount : Type::Condition;
}

std::string Expr::text() const {
  std::vector<std::string> texts;
  for (const Expr& part : parts) {
    const bool is_operator = binding_power(*this) < binding_power({}) && op != Op::If;
    const bool loose = is_operator && binding_power(part) <= binding_power(*this);
    texts.push_back(loose ? '(' + part.text() + ')' : part.text());
  }
  switch (parts.empty() && op != Op::Number ? Op::Start : op) {
    case Op::Number: return number.get_str();
    case Op::Sum: return replaced(joined(texts, " + "), " + -", " - ");
    case Op::Scaled: return (number == -1 ? "-" : number.get_str() + " * ") + texts[0];
    case Op::If: return "if " + texts[0] + " then " + texts[1] + " else " + texts[2];
    case Op::And: return joined(texts, " and ");
    case Op::Or: return joined(texts, " or ");
    case Op::Implies: return joined(texts, " implies ");
    case Op::Iff: return joined(texts, " iff ");
    case Op::Same: return joined(texts, " = ");
    case Op::Compare:
      return texts[0] + ' ' + std::string(kComparisons[static_cast<int>(comparison)]) + ' ' +
             texts[1];
    case Op::Exists: return "exists " + name + " (" + texts[0] + ')';
    case Op::Forall: return "forall " + name + " (" + texts[0] + ')';
    case Op::Not:
      if (parts[0].op != Op::Same) return "not " + texts[0];
      return parts[0].parts[0].text() + " != " + parts[0].parts[1].text();
    default: break;
  }
  const Builtin* word = builtin_of(*this);
  return (word != nullptr ? std::string(word->name) : name) +
         (parts.empty() ? "" : '(' + joined(texts, ", ") + ')');
}

bool Expr::any(const std::function<bool(const Expr&)>& test) const {
  return test(*this) ||
         std::ranges::any_of(parts, [&](const Expr& part) { return part.any(test); });
}

bool Expr::mentions(Op wanted) const {
  return any([&](const Expr& part) { return part.op == wanted; });
}

bool Expr::mentions_value() const {
  return any(
      [](const Expr& part) { return part.op >= Op::Value && part.op <= Op::ValueIfMinMoves; });
}

bool Expr::mentions_state() const {
  return any([](const Expr& part) {
    const Builtin* word = builtin_of(part);
    return word != nullptr && word->about != Builtin::About::Graph;
  });
}

bool Expr::mentions_target() const {
  return any([](const Expr& part) { return part.of_target; });
}

std::set<std::size_t> Expr::free_variables() const {
  if (op == Op::Variable) return {index};
  std::set<std::size_t> found;
  for (const Expr& part : parts) found.merge(part.free_variables());
  if (op == Op::Exists || op == Op::Forall) found.erase(index);
  return found;
}

Expr Expr::replacing(const std::function<bool(const Expr&)>& test, const Expr& other) const {
  if (test(*this)) return other;
  Expr result{op, {}, index, name, number, comparison, of_target};
  for (const Expr& part : parts) result.parts.push_back(part.replacing(test, other));
  return result;
}

Expr Expr::replacing(std::size_t variable, const Expr& other) const {
  return replacing(
      [&](const Expr& part) { return part.op == Op::Variable && part.index == variable; }, other);
}

Expr compared(Expr left, Comparison comparison, Expr right) {
  return {
      .op = Op::Compare, .parts = {std::move(left), std::move(right)}, .comparison = comparison};
}

Expr constant(const Rational& number) { return {.op = Op::Number, .number = number}; }

}  // namespace gweiqi
