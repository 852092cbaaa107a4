#include "smt/induction/any_game.hpp"

#include "model/io/notation.hpp"

namespace gweiqi::smt {

SymbolicGame any_game(z3::context& context, Ko ko, bool free_start) {
  const z3::sort vertices = context.uninterpreted_sort("Vertex");
  const z3::func_decl max_move =
      context.function("max_move", vertices, vertices, context.bool_sort());
  const z3::func_decl min_move =
      context.function("min_move", vertices, vertices, context.bool_sort());
  return {.positional = context.bool_val(ko == Ko::Positional),
          .situational = context.bool_val(ko == Ko::Situational),
          .free_start = context.bool_val(free_start),
          .start = context.constant("start", vertices),
          .max_first = context.bool_const("max_first"),
          .is_vertex = [](const Term& v) { return Term(v.ctx().bool_val(true)); },
          .has_move =
              [=](const Term& by_max, const Term& from, const Term& to) {
                return !same(from, to) && choose(by_max, max_move(from, to), min_move(from, to));
              }};
}

SymbolicState any_state(const SymbolicGame& game, const std::string& name) {
  z3::context& context = game.start.ctx();
  const z3::sort vertices = game.start.get_sort();
  const auto flag = [&](const char* part) { return context.bool_const((name + part).c_str()); };
  const auto set = [&](const char* part) {
    const z3::func_decl member =
        context.function((name + part).c_str(), vertices, context.bool_sort());
    return VertexSet{.base = [member](const Term& v) { return Term(member(v)); }};
  };
  return {.placed = flag("_placed"),
          .at = context.constant((name + "_at").c_str(), vertices),
          .max_to_move = flag("_max_to_move"),
          .passed = flag("_passed"),
          .passed_twice = flag("_passed_twice"),
          .barred_to_max = set("_barred_to_max"),
          .barred_to_min = set("_barred_to_min")};
}

SymbolicStep any_step(const SymbolicGame& game, const std::string& name) {
  z3::context& context = game.start.ctx();
  return {.is_pass = context.bool_const((name + "_is_pass").c_str()),
          .to = context.constant((name + "_to").c_str(), game.start.get_sort())};
}

Term for_every_vertex(const z3::sort& vertices, const std::function<Term(const Term&)>& body) {
  const Term v = fresh("v", vertices);
  const Term statement = body(v);
  return statement.is_true() ? statement : Term(z3::forall(v, statement));
}

Term same_set(const z3::sort& vertices, const VertexSet& a, const VertexSet& b) {
  return for_every_vertex(vertices,
                          [&](const Term& v) { return same(a.contains(v), b.contains(v)); });
}

Term same_state(const SymbolicState& a, const SymbolicState& b) {
  const z3::sort vertices = a.at.get_sort();
  return all_of(a.at.ctx(), {same(a.placed, b.placed), implication(a.placed, same(a.at, b.at)),
                             same(a.max_to_move, b.max_to_move), same(a.passed, b.passed),
                             same(a.passed_twice, b.passed_twice),
                             same_set(vertices, a.barred_to_max, b.barred_to_max),
                             same_set(vertices, a.barred_to_min, b.barred_to_min)});
}

void for_each_variant(z3::context& context,
                      const std::function<void(const SymbolicGame&, const std::string&)>& proof) {
  for (const Ko ko : kKoRules) {
    proof(any_game(context, ko, false), name_of(ko) + "-fixed");
    proof(any_game(context, ko, true), name_of(ko) + "-free");
  }
}

}  // namespace gweiqi::smt
