#include "smt/induction/relation.hpp"

#include <algorithm>

#include "model/text/wording.hpp"

namespace gweiqi::smt {

Relation::Relation(const AnyPair& pair, std::vector<std::size_t> resting_tags)
    : pair_(pair), resting_(std::move(resting_tags)) {
  const ClaimFile& transform = pair.transform();
  atoms_.push_back({"Max is to move", "Min is to move",
                    [](const States& s, const Term&) { return s.source.max_to_move; }});
  atoms_.push_back({"the last step was a pass", "the last step was no pass",
                    [](const States& s, const Term&) { return s.source.passed; }});
  std::vector<std::size_t> stops = resting_;
  if (starts_anew()) stops.push_back(transform.start.tag);
  for (std::size_t i = 0; i < stops.size() && stops.size() > 1; ++i) {
    const Tag& tag = transform.tags[stops[i]];
    add_atom("the target", "at " + tag.name + (tag.copies ? "(current)" : ""),
             [&pair, stop = stops[i]](const States& s, const Term&) {
               return pair.has_tag(s.target.at, stop);
             });
  }
  add_atom("x", "current",
           [](const States& s, const Term& x) { return s.source.placed && same(x, s.source.at); });
  if (!transform.from.free_start) {
    add_atom("x", "the start",
             [&pair](const States&, const Term& x) { return same(x, pair.source().game().start); });
  }
  add_bars("x", transform.from.ko, &States::source, [](const Term& x) { return x; });
  for (std::size_t tag = 0; tag < transform.tags.size(); ++tag) {
    add_bars(transform.tags[tag].name + (transform.tags[tag].copies ? "(x)" : ""), transform.to.ko,
             &States::target, [&pair, tag](const Term& x) {
               return pair.vertex({tag, x});
             });
  }
}

void Relation::add_atom(const std::string& subject, const std::string& rest,
                        decltype(Atom::term) term) {
  atoms_.push_back({subject + " is " + rest, subject + " is not " + rest, std::move(term)});
}

void Relation::add_bars(const std::string& name, Ko ko, SymbolicState States::*side,
                        const VertexFunction& vertex) {
  add_atom(
      name, ko == Ko::Positional ? "visited" : "barred to Max",
      [=](const States& s, const Term& x) { return (s.*side).barred_to_max.contains(vertex(x)); });
  if (ko == Ko::Positional) return;  // aligned() says that Min's bars are the same.
  add_atom(name, "barred to Min", [=](const States& s, const Term& x) {
    return (s.*side).barred_to_min.contains(vertex(x));
  });
}

Term Relation::aligned(const States& states) const {
  const SymbolicState& source = states.source;
  const SymbolicState& target = states.target;
  const ClaimFile& transform = pair_.transform();
  Term tokens = source.placed && rests_at(target.at) && same(pair_.original(target.at), source.at);
  if (starts_anew()) {
    const Term unmoved = transform.from.free_start
                             ? !source.placed
                             : source.placed && same(source.at, pair_.source().game().start);
    tokens = tokens || (unmoved && pair_.has_tag(target.at, transform.start.tag));
  }
  if (tokens.is_false()) return tokens;
  const Term bars_both = for_every_vertex(pair_.source_vertices(), [&](const Term& x) {
    Terms parts;
    const auto add = [&](Ko ko, const SymbolicState& state, const Term& v) {
      if (ko != Ko::Positional) return;
      parts.push_back(same(state.barred_to_max.contains(v), state.barred_to_min.contains(v)));
    };
    add(transform.from.ko, source, x);
    for (std::size_t tag = 0; tag < transform.tags.size(); ++tag) {
      add(transform.to.ko, target, pair_.vertex({tag, x}));
    }
    return all_of(pair_.context(), parts);
  });
  return all_of(pair_.context(),
                {target.placed, tokens, same(source.max_to_move, target.max_to_move),
                 same(source.passed, target.passed), same(source.passed_twice, target.passed_twice),
                 bars_both});
}

Terms Relation::atoms(const States& states, const Term& x) const {
  Terms terms;
  for (const Atom& atom : atoms_) terms.push_back(atom.term(states, x));
  return terms;
}

Term Relation::clauses_hold(const Terms& atoms) const {
  Terms all;
  for (const Clause& clause : clauses) {
    Terms literals;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      if ((clause.positive >> i & 1) != 0) literals.push_back(atoms[i]);
      if ((clause.negative >> i & 1) != 0) literals.push_back(!atoms[i]);
    }
    all.push_back(any_of(pair_.context(), literals));
  }
  return all_of(pair_.context(), all);
}

Term Relation::holds(const States& states) const {
  const Term in_line = aligned(states);
  if (in_line.is_false()) return in_line;
  return in_line && for_every_vertex(pair_.source_vertices(),
                                     [&](const Term& x) { return clauses_hold(atoms(states, x)); });
}

std::string Relation::alignment_in_words() const {
  const std::vector<Tag>& tags = pair_.transform().tags;
  std::vector<std::string> stops;
  stops.reserve(resting_.size());
  for (const std::size_t tag : resting_) stops.push_back(tags[tag].name + "(current)");
  if (starts_anew()) stops.push_back(tags[pair_.transform().start.tag].name + " before any move");
  return "the target is at " + joined(stops, " or ");
}

std::vector<std::string> Relation::phrases(AtomSet atoms, bool truth) const {
  std::vector<std::string> found;
  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    if ((atoms >> i & 1) != 0) found.push_back(truth ? atoms_[i].if_true : atoms_[i].if_false);
  }
  return found;
}

std::vector<std::string> Relation::in_words() const {
  std::vector<std::string> lines = {"the same player is to move, with the same passes pending",
                                    alignment_in_words()};
  for (const Clause& clause : clauses) {
    const std::string given = joined(phrases(clause.negative, true), " and ");
    const std::string then = joined(phrases(clause.positive, true), " or ");
    const Clause converse{clause.negative, clause.positive};
    if (given.empty() || then.empty()) {
      lines.push_back(then + joined(phrases(clause.negative, false), " or "));
    } else if (clause.size() > 2 || std::ranges::count(clauses, converse) == 0) {
      lines.push_back(joined({"if", given + ",", "then", then}, " "));
    } else if (clause.negative > clause.positive) {
      lines.push_back(joined({given, then}, " exactly if "));
    }
  }
  return lines;
}

}  // namespace gweiqi::smt
