#include "model/language/evaluator.hpp"

#include <algorithm>
#include <numeric>

namespace gweiqi {

Evaluator::Neighbours::Neighbours(const Game& game, Vertex Move::*near, Vertex Move::*far)
    : offset(game.size() + 1), vertices(game.moves().size()) {
  for (const Move& move : game.moves()) ++offset[move.*near];
  std::partial_sum(offset.begin(), offset.end(), offset.begin());
  for (std::size_t i = game.moves().size(); i-- > 0;) {
    vertices[--offset[game.moves()[i].*near]] = game.moves()[i].*far;
  }
}

Evaluator::Evaluator(const ClaimFile& file, const Setting& setting, Meter& meter)
    : source_(setting.game),
      givens_(setting.givens),
      meter_(meter),
      highest_(&*std::ranges::max_element(source_.spec().payoff)),
      lowest_(&*std::ranges::min_element(source_.spec().payoff)),
      all_(source_.size()),
      successors_(source_, &Move::from, &Move::to),
      predecessors_(source_, &Move::to, &Move::from),
      binding_(file.variables) {
  std::iota(all_.begin(), all_.end(), Vertex(0));
}

Step Evaluator::known(const Expr& expr) const {
  std::array<Vertex, 2> of;
  for (std::size_t i = 0; i < expr.parts.size(); ++i) {
    const Step part = known(expr.parts[i]);
    if (!part) return std::nullopt;
    of.at(i) = *part;
  }
  switch (expr.op) {
    case Op::Variable: return binding_[expr.index];
    case Op::Start: return source_.start();
    case Op::Current: return scene.source.state.at.value_or(current_);
    case Op::Place: return scene.target_vertex(expr.index, std::span(of).first(expr.parts.size()));
    default: return givens_[expr.index].vertices[of[0]];
  }
}

Rational Evaluator::amount(const Expr& expr) {
  const std::vector<Expr>& parts = expr.parts;
  const auto value_if = [&](Player mover) {
    State state = scene.source.state;
    state.to_move = mover;
    return scene.source.value(state);
  };
  const auto barred = [&](Player player) {
    return std::ranges::count_if(all_,
                                 [&](Vertex v) { return scene.source.state.bars.has(player, v); });
  };
  Rational sum;
  switch (expr.op) {
    case Op::Payoff: return source_.payoff(vertex(parts[0]));
    case Op::Highest: return *highest_;
    case Op::Lowest: return *lowest_;
    case Op::Empty: return source_.payoff(std::nullopt);
    case Op::GivenNumber: return givens_[expr.index].numbers[0];
    case Op::Weight: return givens_[expr.index].numbers[vertex(parts[0])];
    case Op::Size: return source_.size();
    case Op::Sum:
      for (const Expr& part : parts) sum += amount(part);
      return sum;
    case Op::Scaled: return expr.number * amount(parts[0]);
    case Op::If: return amount(parts[holds(parts[0]) ? 1 : 2]);
    case Op::Longest: return scene.longest();
    case Op::Value: return (expr.of_target ? scene.target : scene.source).value(state_of(expr));
    case Op::ValueIfMaxMoves: return value_if(Player::Max);
    case Op::ValueIfMinMoves: return value_if(Player::Min);
    case Op::Length: return scene.length;
    case Op::Passes: return state_of(expr).passes;
    case Op::MaxBarredCount: return barred(Player::Max);
    case Op::MinBarredCount: return barred(Player::Min);
    default: return expr.number;
  }
}

bool Evaluator::always_holds(const Expr& condition) {
  if (scene.source.state.at || !condition.mentions(Op::Current)) return holds(condition);
  return std::ranges::all_of(all_, [&](Vertex v) {
    current_ = v;
    return holds(condition);
  });
}

bool Evaluator::holds(const Expr& condition) {
  meter_.spend();
  const std::vector<Expr>& parts = condition.parts;
  const auto part_holds = [&](const Expr& part) { return holds(part); };
  const auto u = [&] { return vertex(parts.front()); };
  const auto v = [&] { return vertex(parts.back()); };
  const State& state = state_of(condition);
  switch (condition.op) {
    case Op::And: return std::ranges::all_of(parts, part_holds);
    case Op::Or: return std::ranges::any_of(parts, part_holds);
    case Op::Not: return !holds(parts[0]);
    case Op::Implies: return !holds(parts[0]) || holds(parts[1]);
    case Op::Iff: return holds(parts[0]) == holds(parts[1]);
    case Op::Same: return u() == v();
    case Op::Compare: return compare(amount(parts[0]), condition.comparison, amount(parts[1]));
    case Op::Move: return has_move(u(), v());
    case Op::MaxMove: return source_.has_move(Player::Max, u(), v());
    case Op::MinMove: return source_.has_move(Player::Min, u(), v());
    case Op::Set:
    case Op::Relation: return givens_[condition.index].pairs.contains({u(), v()});
    case Op::Reaches: return reached_from(u())[v()];
    case Op::Acyclic: return is_acyclic();
    case Op::MaxToMove: return state.to_move == Player::Max;
    case Op::Over: return standard_machine().is_over(state);
    case Op::Placed: return state.at.has_value();
    case Op::At: return state.at == v();
    case Op::Visited: return state.bars.has(Player::Max, v()) || state.bars.has(Player::Min, v());
    case Op::MaxBarred: return state.bars.has(Player::Max, v());
    case Op::MinBarred: return state.bars.has(Player::Min, v());
    default: return quantify(condition);
  }
}

bool Evaluator::has_move(Vertex from, Vertex to) const {
  return source_.has_move(Player::Max, from, to) || source_.has_move(Player::Min, from, to);
}

const std::vector<bool>& Evaluator::reached_from(Vertex from) {
  std::vector<bool>& reached = reached_[from];
  if (!reached.empty()) return reached;
  meter_.allocate(source_.size() / 8);
  reached.resize(source_.size());
  reached[from] = true;
  for (std::vector open = {from}; !open.empty();) {
    const Vertex at = open.back();
    open.pop_back();
    meter_.spend();
    for (const Vertex next : successors_.of(at)) {
      if (!reached[next]) open.push_back(next);
      reached[next] = true;
    }
  }
  return reached;
}

/// Takes away vertices with no move into them, for as long as there are any.
bool Evaluator::is_acyclic() {
  if (acyclic_) return *acyclic_;
  std::vector<std::size_t> ways_in;
  std::vector<Vertex> taken;
  for (const Vertex v : all_) {
    if (ways_in.emplace_back(predecessors_.of(v).size()) == 0) taken.push_back(v);
  }
  for (std::size_t i = 0; i < taken.size(); ++i) {
    for (const Vertex next : successors_.of(taken[i])) {
      if (--ways_in[next] == 0) taken.push_back(next);
    }
  }
  return acyclic_.emplace(taken.size() == all_.size());
}

Evaluator::Answers& Evaluator::answers_to(const Expr& condition) {
  const auto [entry, is_new] = answers_.try_emplace(&condition);
  Answers& answers = entry->second;
  if (is_new) {
    std::ranges::copy(condition.free_variables(), std::back_inserter(answers.outer));
    if (answers.outer.size() <= 1 && !condition.mentions_state()) {
      const std::size_t count = answers.outer.empty() ? 1 : source_.size();
      meter_.allocate(count * sizeof(answers.known[0]));
      answers.known.resize(count);
    }
  }
  return answers;
}

bool Evaluator::quantify(const Expr& condition) {
  Answers& answers = answers_to(condition);
  std::optional<bool> unremembered;
  std::optional<bool>& answer =
      answers.known.empty()
          ? unremembered
          : answers.known[answers.outer.empty() ? Vertex(0) : *binding_[answers.outer[0]]];
  if (!answer) {
    // `exists` is settled by a vertex at which the body holds, and `forall` by one at which it
    // fails.
    const bool settling = condition.op == Op::Exists;
    const Candidates witnesses = candidates(condition.parts[0], settling, condition.index);
    answer = settling == std::ranges::any_of(witnesses.list, [&](Vertex witness) {
               bind(condition.index, witness);
               return holds(condition.parts[0]) == settling;
             });
    bind(condition.index, std::nullopt);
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

Evaluator::Candidates Evaluator::candidates(const Expr& condition, bool wanted,
                                            std::size_t variable) {
  meter_.spend();
  const Op op = condition.op;
  const std::vector<Expr>& parts = condition.parts;
  if (op == Op::Not) return candidates(parts[0], !wanted, variable);

  Candidates best{all_};
  const auto consider = [&](Candidates other) {
    if (other.list.size() < best.list.size()) best = std::move(other);
  };
  const auto is_it = [&](const Expr& part) {
    return part.op == Op::Variable && part.index == variable;
  };
  std::vector<Vertex> found;
  if (op == (wanted ? Op::And : Op::Or)) {
    for (const Expr& part : parts) consider(candidates(part, wanted, variable));
  } else if (op == Op::Implies && !wanted) {
    consider(candidates(parts[0], true, variable));
    consider(candidates(parts[1], false, variable));
  } else if (op == Op::And || op == Op::Or) {
    const bool few = std::ranges::all_of(
        parts, [&](const Expr& part) { return merge(found, candidates(part, wanted, variable)); });
    if (few) consider(distinct(std::move(found)));
  } else if (wanted && (op == Op::Same || (op >= Op::Move && op <= Op::MinMove))) {
    const bool forward = is_it(parts[1]);
    const Step other = known(parts[forward ? 0 : 1]);
    if (other && (forward || is_it(parts[0]))) {
      consider({op == Op::Same ? std::span(all_).subspan(*other, 1)
                               : (forward ? successors_ : predecessors_).of(*other)});
    }
  } else if (op == (wanted ? Op::Exists : Op::Forall)) {
    best = candidates(parts[0], wanted, variable);
    if (best.list.size() < all_.size()) return best;
    const Candidates witnesses = candidates(parts[0], wanted, condition.index);
    const bool few = witnesses.list.size() < all_.size() &&
                     std::ranges::all_of(witnesses.list, [&](Vertex witness) {
                       bind(condition.index, witness);
                       return merge(found, candidates(parts[0], wanted, variable));
                     });
    bind(condition.index, std::nullopt);
    if (few) consider(distinct(std::move(found)));
  }
  return best;
}

void Evaluator::for_each_binding(const MoveLine& line, const std::function<void()>& visit) {
  const std::function<void(std::size_t)> choose = [&](std::size_t done) {
    if (done == line.variables.size()) {
      if (holds(line.condition)) visit();
      return;
    }
    const Candidates choices = candidates(line.condition, true, line.variables[done]);
    for (const Vertex choice : choices.list) {
      bind(line.variables[done], choice);
      choose(done + 1);
    }
    bind(line.variables[done], std::nullopt);
  };
  choose(0);
}

}  // namespace gweiqi
