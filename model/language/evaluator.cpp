#include "model/language/evaluator.hpp"

#include <algorithm>
#include <numeric>

namespace gweiqi {
namespace {

/// Variables are numbered from the outside in, so those below `first_inner` are the outer ones.
void add_outer_variables(const Condition& condition, std::size_t first_inner,
                         std::vector<std::size_t>& found) {
  const auto add = [&](Variable term) {
    if (term && *term < first_inner && std::ranges::count(found, *term) == 0) {
      found.push_back(*term);
    }
  };
  add(condition.u);
  add(condition.v);
  for (const Amount& amount : condition.amounts) add(amount.of);
  for (const Condition& part : condition.parts) add_outer_variables(part, first_inner, found);
}

}  // namespace

Evaluator::Neighbours::Neighbours(const Game& game, Vertex Move::*near, Vertex Move::*far)
    : offset(game.size() + 1), vertices(game.moves().size()) {
  for (const Move& move : game.moves()) ++offset[move.*near];
  std::partial_sum(offset.begin(), offset.end(), offset.begin());
  for (std::size_t i = game.moves().size(); i-- > 0;) {
    vertices[--offset[game.moves()[i].*near]] = game.moves()[i].*far;
  }
}

Evaluator::Evaluator(const Game& source, Meter& meter)
    : source_(source),
      meter_(meter),
      highest_(&*std::ranges::max_element(source.spec().payoff)),
      lowest_(&*std::ranges::min_element(source.spec().payoff)),
      all_(source.size()),
      successors_(source, &Move::from, &Move::to),
      predecessors_(source, &Move::to, &Move::from) {
  std::iota(all_.begin(), all_.end(), Vertex(0));
}

const Rational& Evaluator::amount(const Amount& amount, const Binding& binding) const {
  switch (amount.kind) {
    case Amount::Kind::Payoff: return source_.payoff(vertex(amount.of, binding));
    case Amount::Kind::Highest: return *highest_;
    case Amount::Kind::Lowest: return *lowest_;
    case Amount::Kind::Empty: return source_.payoff(std::nullopt);
    case Amount::Kind::Number: break;
  }
  return amount.number;
}

bool Evaluator::holds(const Condition& condition, Binding& binding) {
  meter_.spend();
  const auto part_holds = [&](const Condition& part) { return holds(part, binding); };
  switch (condition.kind) {
    case Condition::Kind::And: return std::ranges::all_of(condition.parts, part_holds);
    case Condition::Kind::Or: return std::ranges::any_of(condition.parts, part_holds);
    case Condition::Kind::Not: return !part_holds(condition.parts[0]);
    case Condition::Kind::Exists: return exists(condition, binding);
    case Condition::Kind::Same: return vertex(condition.u, binding) == vertex(condition.v, binding);
    case Condition::Kind::Move:
      return std::ranges::any_of(kPlayers, [&](Player player) {
        return condition.mover.value_or(player) == player &&
               source_.has_move(player, vertex(condition.u, binding), vertex(condition.v, binding));
      });
    case Condition::Kind::Compare: break;
  }
  return compare(amount(condition.amounts[0], binding), condition.comparison,
                 amount(condition.amounts[1], binding));
}

Evaluator::Answers& Evaluator::answers_to(const Condition& condition) {
  const auto [entry, is_new] = answers_.try_emplace(&condition);
  Answers& answers = entry->second;
  if (is_new) {
    add_outer_variables(condition, *condition.u, answers.outer);
    if (answers.outer.size() <= 1) {
      const std::size_t count = answers.outer.empty() ? 1 : source_.size();
      meter_.allocate(count * sizeof(answers.known[0]));
      answers.known.resize(count);
    }
  }
  return answers;
}

bool Evaluator::exists(const Condition& condition, Binding& binding) {
  Answers& answers = answers_to(condition);
  std::optional<bool> unremembered;
  std::optional<bool>& answer =
      answers.known.empty()
          ? unremembered
          : answers.known[answers.outer.empty() ? Vertex(0) : *binding[answers.outer[0]]];
  if (!answer) {
    const std::size_t variable = *condition.u;
    const Candidates witnesses = candidates(condition.parts[0], true, variable, binding);
    answer = std::ranges::any_of(witnesses.list, [&](Vertex witness) {
      binding[variable] = witness;
      return holds(condition.parts[0], binding);
    });
    binding[variable].reset();
  }
  return *answer;
}

/// Returns false, and gives up, once the list is no shorter than that of all vertices.
bool Evaluator::merge(std::vector<Vertex>& into, const Candidates& more) {
  if (into.size() + more.list.size() >= all_.size()) return false;
  meter_.spend(more.list.size());
  into.insert(into.end(), more.list.begin(), more.list.end());
  return true;
}

Evaluator::Candidates Evaluator::distinct(std::vector<Vertex> vertices) {
  std::ranges::sort(vertices);
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  Candidates result{.owned = std::move(vertices)};
  result.list = result.owned;
  return result;
}

Evaluator::Candidates Evaluator::candidates(const Condition& condition, bool wanted,
                                            std::size_t variable, Binding& binding) {
  meter_.spend();
  const Condition::Kind kind = condition.kind;
  if (kind == Condition::Kind::Not)
    return candidates(condition.parts[0], !wanted, variable, binding);

  Candidates best{all_};
  const auto consider = [&](Candidates other) {
    if (other.list.size() < best.list.size()) best = std::move(other);
  };
  std::vector<Vertex> found;
  if (kind == (wanted ? Condition::Kind::And : Condition::Kind::Or)) {
    for (const Condition& part : condition.parts) {
      consider(candidates(part, wanted, variable, binding));
    }
  } else if (kind == Condition::Kind::And || kind == Condition::Kind::Or) {
    const bool few = std::ranges::all_of(condition.parts, [&](const Condition& part) {
      return merge(found, candidates(part, wanted, variable, binding));
    });
    if (few) consider(distinct(std::move(found)));
  } else if (wanted && (kind == Condition::Kind::Move || kind == Condition::Kind::Same)) {
    const bool forward = condition.v == variable;
    const std::optional<Vertex> other = known(forward ? condition.u : condition.v, binding);
    if (other && (forward || condition.u == variable)) {
      consider({kind == Condition::Kind::Same
                    ? std::span(all_).subspan(*other, 1)
                    : (forward ? successors_ : predecessors_).of(*other)});
    }
  } else if (wanted && kind == Condition::Kind::Exists) {
    const Condition& body = condition.parts[0];
    const std::size_t inner = *condition.u;
    best = candidates(body, true, variable, binding);
    if (best.list.size() < all_.size()) return best;
    const Candidates witnesses = candidates(body, true, inner, binding);
    const bool few = witnesses.list.size() < all_.size() &&
                     std::ranges::all_of(witnesses.list, [&](Vertex witness) {
                       binding[inner] = witness;
                       return merge(found, candidates(body, true, variable, binding));
                     });
    binding[inner].reset();
    if (few) consider(distinct(std::move(found)));
  }
  return best;
}

void Evaluator::for_each_binding(const MoveLine& line,
                                 const std::function<void(const Binding&)>& visit) {
  Binding binding(line.variables);
  const std::function<void(std::size_t)> choose = [&](std::size_t variable) {
    if (variable == line.in_places) {
      if (holds(line.condition, binding)) visit(binding);
      return;
    }
    const Candidates choices = candidates(line.condition, true, variable, binding);
    for (const Vertex choice : choices.list) {
      binding[variable] = choice;
      choose(variable + 1);
    }
    binding[variable].reset();
  };
  choose(0);
}

}  // namespace gweiqi
