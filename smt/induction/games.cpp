#include "smt/induction/games.hpp"

#include <cctype>

namespace gweiqi::smt {
namespace {

SymbolicSource any_source(z3::context& context, const GameClass& games) {
  SymbolicGame game = any_game(context, games.ko, games.free_start);
  game.max_first = context.bool_val(true);
  if (!games.owners) {
    game.has_move = [owned = game.has_move](const Term& /*by_max*/, const Term& from,
                                            const Term& to) {
      return owned(from.ctx().bool_val(true), from, to);
    };
  }
  const z3::sort vertices = game.start.get_sort();
  const z3::func_decl payoff = context.function("payoff", vertices, context.real_sort());
  const auto exists = [vertices](const VertexFunction& holds) {
    return !for_every_vertex(vertices, [&](const Term& v) { return !holds(v); });
  };
  return {.game = game,
          .payoff = [payoff](const Term& v) { return Term(payoff(v)); },
          .highest = payoff(context.constant("top", vertices)),
          .lowest = payoff(context.constant("bottom", vertices)),
          .empty = context.real_const("empty_payoff"),
          .exists = exists};
}

/// The tag's name as any solver reads it. The number keeps it apart from every other symbol.
std::string symbol_for(const ClaimFile& transform, std::size_t tag) {
  std::string symbol = "tag" + std::to_string(tag) + '_';
  for (const unsigned char c : transform.tags[tag].name) {
    symbol += c < 0x80 && std::isalnum(c) != 0 ? static_cast<char>(c) : '_';
  }
  return symbol;
}

}  // namespace

AnyPair::AnyPair(Session& session, const ClaimFile& transform)
    : meaning_(transform, any_source(session.context(), transform.from), session.budget()),
      constructors_(declare_constructors()),
      source_(session.rules(), meaning_.source().game),
      target_(session.rules(), target_game()) {}

std::vector<AnyPair::Constructor> AnyPair::declare_constructors() const {
  z3::context& z3 = context();
  const z3::sort vertices = source_vertices();
  std::vector<Z3_constructor> drafts;
  for (std::size_t tag = 0; tag < transform().tags.size(); ++tag) {
    const std::string name = symbol_for(transform(), tag);
    const auto symbol = [&](const std::string& text) {
      return Z3_mk_string_symbol(z3, text.c_str());
    };
    Z3_symbol field = symbol("of_" + name);
    Z3_sort sort = vertices;
    unsigned no_reference = 0;
    drafts.push_back(Z3_mk_constructor(z3, symbol(name), symbol("is_" + name),
                                       meaning_.copies(tag) ? 1 : 0, &field, &sort, &no_reference));
  }
  const z3::sort sort(
      z3, Z3_mk_datatype(z3, z3.str_symbol("TargetVertex"), drafts.size(), drafts.data()));
  std::vector<Constructor> constructors;
  for (unsigned tag = 0; tag < drafts.size(); ++tag) {
    Z3_del_constructor(z3, drafts[tag]);
    Constructor next{z3::func_decl(z3, Z3_get_datatype_sort_constructor(z3, sort, tag)),
                     z3::func_decl(z3, Z3_get_datatype_sort_recognizer(z3, sort, tag))};
    if (meaning_.copies(tag)) {
      next.of.emplace(z3, Z3_get_datatype_sort_constructor_accessor(z3, sort, tag, 0));
    }
    constructors.push_back(next);
  }
  return constructors;
}

SymbolicGame AnyPair::target_game() const {
  const auto has_move = [this](const Term& by_max, const Term& from, const Term& to) {
    return by_tag(from, [&](const Spot& here) {
      return by_tag(to, [&](const Spot& there) { return meaning_.has_move(by_max, here, there); });
    });
  };
  return {.positional = context().bool_val(transform().to.ko == Ko::Positional),
          .situational = context().bool_val(transform().to.ko == Ko::Situational),
          .free_start = context().bool_val(false),
          .start = vertex(meaning_.start()),
          .max_first = context().bool_val(true),
          .is_vertex = [](const Term& v) { return Term(v.ctx().bool_val(true)); },
          .has_move = has_move};
}

Term AnyPair::axioms() const {
  const SymbolicSource& source = meaning_.source();
  return for_every_vertex(source_vertices(), [&](const Term& v) -> Term {
    return source.lowest <= source.payoff(v) && source.payoff(v) <= source.highest;
  });
}

States AnyPair::any_states() const {
  // A set of target vertices is a set of source vertices for each tag. Written that way, no
  // quantifier has to look inside a constructor.
  const auto any_set = [this](const std::string& name) {
    return VertexSet{.base = [this, name](const Term& vertex) {
      return by_tag(vertex, [&](const Spot& spot) -> Term {
        const std::string part = name + symbol_for(transform(), spot.tag);
        if (!meaning_.copies(spot.tag)) return context().bool_const(part.c_str());
        return context().function(part.c_str(), source_vertices(), context().bool_sort())(spot.of);
      });
    }};
  };
  States states{any_state(source_.game(), "source"), any_state(target_.game(), "target")};
  states.target.barred_to_max = any_set("target_barred_to_max_");
  states.target.barred_to_min = any_set("target_barred_to_min_");
  return states;
}

Term AnyPair::vertex(const Spot& spot) const {
  const z3::func_decl& make = constructors_[spot.tag].make;
  return meaning_.copies(spot.tag) ? make(spot.of) : make();
}

std::optional<std::size_t> AnyPair::known_tag(const Term& vertex) const {
  for (std::size_t tag = 0; tag < constructors_.size(); ++tag) {
    if (z3::eq(vertex.decl(), constructors_[tag].make)) return tag;
  }
  return std::nullopt;
}

Term AnyPair::has_tag(const Term& vertex, std::size_t tag) const {
  const std::optional<std::size_t> known = known_tag(vertex);
  return known ? context().bool_val(known == tag) : constructors_[tag].test(vertex);
}

Term AnyPair::has_tag_among(const Term& vertex, const std::vector<std::size_t>& tags) const {
  Terms cases;
  for (const std::size_t tag : tags) cases.push_back(has_tag(vertex, tag));
  return any_of(context(), cases);
}

Term AnyPair::by_tag(const Term& vertex, const std::function<Term(const Spot&)>& then) const {
  const std::optional<std::size_t> known = known_tag(vertex);
  const auto in_case = [&](std::size_t tag) {
    if (!meaning_.copies(tag)) return then({tag, source_.game().start});
    return then({tag, known ? vertex.arg(0) : (*constructors_[tag].of)(vertex)});
  };
  Term result = in_case(known.value_or(0));
  for (std::size_t tag = 1; tag < constructors_.size() && !known; ++tag) {
    result = choose(has_tag(vertex, tag), in_case(tag), result);
  }
  return result;
}

Term AnyPair::original(const Term& vertex) const {
  return by_tag(vertex, [](const Spot& spot) { return spot.of; });
}

Term AnyPair::source_payoff(const SymbolicState& state) const {
  return choose(state.placed, meaning_.source().payoff(state.at), meaning_.source().empty);
}

Term AnyPair::target_payoff(const SymbolicState& state) const {
  return by_tag(state.at, [&](const Spot& spot) { return meaning_.payoff(spot); });
}

}  // namespace gweiqi::smt
