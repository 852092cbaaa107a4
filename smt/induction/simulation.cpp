// Simulation with stuttering, for transforms in which one move becomes several.
//
// Fix a player, the hero, and write s <= t if the hero does at least as well from the target's
// state t as from the source's state s, under best play. The claim is that s <= t for all related
// states. Minimax gives four ways to show s <= t:
//
//   1. If the hero is to move at s, show s' <= t for every successor s'; otherwise for some one.
//   2. If the hero is to move at t, show s <= t' for some successor t'; otherwise for every one.
//   3. t is over, and pays no less to the hero than anything that a play from s can pay; or s is
//      over, and pays no more to the hero than anything that a play from t can pay.
//   4. Both are over, and t pays the hero no less than s.
//
// At related states that are over, `end` shows 4. At the others, `leads` (the hero is to move) and
// `follows` (the rival is) apply 1 and 2 at least once, until each branch comes to 3 or to related
// states. Plays end, by the claim `termination`, so this is an induction on the sum of the two
// longest remaining plays. With `start`, the hero does no worse in the target. If both players do,
// the values are equal.
//
// A gadget needs no rule of its own. A pass or a wrong turn inside one is a branch like any other,
// and the hero's answer to it must end the game by 3. Whether the way is still free, to a prize or
// out of the gadget, is a question about visited vertices that the relation has to settle.
#include <gweiqi/error.hpp>

#include <algorithm>

#include "model/io/notation.hpp"
#include "smt/induction/obligations.hpp"

namespace gweiqi::smt {
namespace {

class Hero {
 public:
  Hero(const AnyPair& pair, const Relation& relation, Player hero, std::size_t depth)
      : pair_(pair), relation_(relation), hero_(hero), depth_(depth) {}

  Obligation end() const {
    const States last = pair_.any_states();
    const Term source_over = source_.is_over(last.source);
    const Term target_over = target_.is_over(last.target);
    return obligation(
        "end", last, source_over || target_over,
        source_over && target_over &&
            no_worse(pair_.target_payoff(last.target), pair_.source_payoff(last.source)));
  }

  /// By `same-turn`, the two movers cover all related states that `end` does not.
  Obligation turn_of(Player mover) {
    States now = pair_.any_states();
    now.source.max_to_move = now.target.max_to_move = context_.bool_val(mover == Player::Max);
    const Term goes_on = !source_.is_over(now.source) && !target_.is_over(now.target);
    return obligation(mover == hero_ ? "leads" : "follows", now, goes_on,
                      both_pass(now) && (mover == hero_ ? leads(now) : follows(now)));
  }

 private:
  using Goal = std::function<Term(const SymbolicState&)>;
  static constexpr std::size_t kMostBranches = 20'000;

  Obligation obligation(const std::string& name, const States& now, const Term& also,
                        const Term& goal) const {
    return {name_of(hero_) + '-' + name, {pair_.axioms(), relation_.holds(now), also}, goal};
  }

  Term no_worse(const Term& a, const Term& b) const {
    return hero_ == Player::Max ? a >= b : a <= b;
  }

  Term both_pass(const States& now) const {
    return source_.allows(now.source, source_.pass()) &&
           target_.allows(now.target, target_.pass()) &&
           relation_.holds({source_.after(now.source, source_.pass()),
                            target_.after(now.target, target_.pass())});
  }

  /// Whatever move the hero makes in the source, it is a blunder or the hero can follow it.
  Term leads(const States& now) {
    const SymbolicStep move = move_to(fresh("source_to", pair_.source_vertices()));
    const SymbolicState moved = source_.after(now.source, move);
    const auto caught_up = [&](const SymbolicState& target) {
      return relation_.holds({moved, target}) || is_won(target, moved);
    };
    const auto is_lost = std::bind_front(&Hero::is_lost, this);
    return implication(source_.allows(now.source, move),
                       forces(hero_, target_, now.target, caught_up, depth_, {move.to}) ||
                           forces(opponent(hero_), source_, moved, is_lost, depth_, {}));
  }

  /// Whatever move the rival makes in the target, the hero can punish it or steer it to a move that
  /// the rival has in the source.
  Term follows(const States& now) {
    const auto explained = [&](const SymbolicState& target) {
      const SymbolicStep move = move_to(pair_.original(target.at));
      return (source_.allows(now.source, move) &&
              relation_.holds({source_.after(now.source, move), target})) ||
             is_won(target, now.source);
    };
    const Term v = fresh("target_to", pair_.source_vertices());
    Terms answers;
    for (const SymbolicStep& move : moves(target_, {v})) {
      const Term legal = target_.allows(now.target, move);
      if (legal.is_false()) continue;
      const SymbolicState moved = target_.after(now.target, move);
      answers.push_back(
          implication(legal, forces(hero_, target_, moved, explained, depth_ - 1, {v})));
    }
    return all_of(context_, answers);
  }

  /// Way 3 for the target. A source that has reached a vertex ends on one, by `stays-placed`.
  Term is_won(const SymbolicState& target, const SymbolicState& source) const {
    const Term over = target_.is_over(target);
    if (over.is_false()) return over;
    const SymbolicSource& amounts = pair_.meaning().source();
    const Term paid = pair_.target_payoff(target);
    return over && no_worse(paid, hero_ == Player::Max ? amounts.highest : amounts.lowest) &&
           (source.placed || no_worse(paid, amounts.empty));
  }

  /// Way 3 for the source.
  Term is_lost(const SymbolicState& source) const {
    const Term over = source_.is_over(source);
    if (over.is_false()) return over;
    return over && for_every_vertex(pair_.source_vertices(), [&](const Term& v) {
             Terms bounds;
             for (std::size_t tag = 0; tag < pair_.transform().tags.size(); ++tag) {
               bounds.push_back(
                   no_worse(pair_.meaning().payoff({tag, v}), pair_.source_payoff(source)));
             }
             return all_of(context_, bounds);
           });
  }

  /// A move to each vertex that can be made from `named`. Made from one constant of which nothing
  /// is known, these are all the moves there are.
  std::vector<SymbolicStep> moves(const Side& side, const Terms& named) const {
    std::vector<SymbolicStep> steps;
    if (&side == &source_) {
      for (const Term& v : named) steps.push_back(move_to(v));
      return steps;
    }
    for (std::size_t tag = 0; tag < pair_.transform().tags.size(); ++tag) {
      const bool copies = pair_.meaning().copies(tag);
      for (const Term& v : copies ? named : Terms{pair_.meaning().start().of}) {
        steps.push_back(move_to(pair_.vertex({tag, v})));
      }
    }
    return steps;
  }

  /// `player` can bring about `goal` within `depth` steps. The player only tries vertices that have
  /// been named, which can lose a proof but never make one. The opponent's vertex is a new constant
  /// at each turn, which is as good as a quantifier because the result is never negated.
  Term forces(Player player, const Side& side, const SymbolicState& state, const Goal& goal,
              std::size_t depth, Terms named) {
    if (++branches_ > kMostBranches) throw LimitReached("the limit on the size of a strategy");
    const Term over = side.is_over(state);
    if (depth == 0 || over.is_true()) return goal(state);
    if (!state.max_to_move.is_true() && !state.max_to_move.is_false()) {
      throw ProofFailed("the players do not take turns");
    }
    const bool chooses = state.max_to_move.is_true() == (player == Player::Max);
    if (!chooses) named.push_back(fresh("reply", pair_.source_vertices()));
    std::vector<SymbolicStep> steps = moves(side, chooses ? named : Terms{named.back()});
    steps.push_back(side.pass());
    Terms branches;
    for (const SymbolicStep& step : steps) {
      const Term legal = side.allows(state, step);
      if (legal.is_false()) continue;
      const Term wins = forces(player, side, side.after(state, step), goal, depth - 1, named);
      branches.push_back(chooses ? legal && wins : implication(legal, wins));
    }
    const Term can_go_on = !over && side.allows(state, side.pass());
    return goal(state) || (can_go_on && (chooses ? any_of : all_of)(context_, branches));
  }

  const AnyPair& pair_;
  const Relation& relation_;
  Player hero_;
  std::size_t depth_;
  z3::context& context_ = pair_.context();
  const Side& source_ = pair_.source();
  const Side& target_ = pair_.target();
  std::size_t branches_ = 0;
};

}  // namespace

bool simulation(const AnyPair& pair, const Relation& relation, const std::vector<Player>& players,
                std::size_t depth, const Discharge& holds) {
  const Side& source = pair.source();
  const States now = pair.any_states();
  const SymbolicStep step = any_step(source.game(), "source_step");
  const auto ends_well = [&](Player hero) {
    return holds(Hero(pair, relation, hero, depth).end());
  };
  const auto plays_well = [&](Player player) {
    Hero hero(pair, relation, player, depth);
    return holds(hero.turn_of(opponent(player))) && holds(hero.turn_of(player));
  };
  return holds({"start", {pair.axioms()}, relation.holds(pair.initial())}) &&
         holds({"same-turn",
                {relation.holds(now)},
                same(now.source.max_to_move, now.target.max_to_move)}) &&
         holds({"stays-placed",
                {now.source.placed, source.allows(now.source, step)},
                source.after(now.source, step).placed}) &&
         std::ranges::all_of(players, ends_well) && std::ranges::all_of(players, plays_well);
}

}  // namespace gweiqi::smt
