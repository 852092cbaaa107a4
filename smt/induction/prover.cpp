// The search for a proof: which arguments to try, with which invariants, in which order.
#include <gweiqi/error.hpp>

#include <algorithm>

#include "smt/induction/inference.hpp"
#include "smt/induction/obligations.hpp"
#include "smt/language/claim_files.hpp"

namespace gweiqi::smt {
namespace {

using Tags = std::vector<std::size_t>;

struct Plan {
  Argument::Kind kind;
  Tags resting;
  int literals;
  std::vector<std::size_t> depths;
};

/// Cheap plans come first. A gadget seldom pays what its vertex does, so that is the first guess at
/// where the target rests; the second is that it rests on the start's tag alone.
std::vector<Plan> plans_for(const ClaimFile& transform, Ambition ambition) {
  const std::size_t start = transform.start.tag;
  Tags copying;
  Tags paying_alike;
  bool erasable = transform.tags[start].copies || transform.from.free_start;
  for (std::size_t t = 0; t < transform.tags.size(); ++t) {
    const Tag& tag = transform.tags[t];
    erasable = erasable && (tag.copies || t == start);
    if (!tag.copies) continue;
    copying.push_back(t);
    if (t == start || (tag.pays.kind == Amount::Kind::Payoff && tag.pays.of)) {
      paying_alike.push_back(t);
    }
  }
  std::vector<Plan> plans;
  std::vector<std::size_t> depths;
  for (std::size_t depth = 2; depth <= ambition.depth; depth += 2) depths.push_back(depth);
  for (int literals = 2; literals <= ambition.literals; ++literals) {
    if (erasable) plans.push_back({Argument::Kind::Bisimulation, copying, literals, {1}});
    if (transform.preserves == Preserved::Plays) continue;
    plans.push_back({Argument::Kind::Simulation, paying_alike, literals, depths});
    if (transform.tags[start].copies && paying_alike.size() > 1) {
      plans.push_back({Argument::Kind::Simulation, {start}, literals, depths});
    }
  }
  return plans;
}

std::vector<Player> who_must_do_no_worse(Preserved claim) {
  if (claim == Preserved::ValueAtLeast) return {Player::Max};
  if (claim == Preserved::ValueAtMost) return {Player::Min};
  return {Player::Max, Player::Min};
}

/// One plan, carried out.
class Attempt {
 public:
  Attempt(Session& session, const AnyPair& pair, const Plan& plan)
      : session_(session), pair_(pair), plan_(plan), relation_(pair, plan.resting) {}

  bool finds_proof() {
    if (relation_.atom_count() > Candidates::kMostAtoms) {
      throw LimitReached("the limit on the tags in an invariant");
    }
    Candidates candidates(relation_.atom_count(), plan_.literals);
    return std::ranges::any_of(plan_.depths, [&](std::size_t depth) {
      depth_ = depth;
      infer(session_, pair_, depth, candidates, relation_);
      return suffices();
    });
  }

  /// Drops runs of clauses while the proof survives. Those about the turn, the tokens and the start
  /// have the lowest atoms and go first, since the others are easier to read. The order is total,
  /// so the result does not depend on which models Z3 happened to give.
  void trim() {
    std::vector<Clause>& clauses = relation_.clauses;
    std::ranges::sort(clauses, {}, [](const Clause& clause) {
      const AtomSet atoms = clause.positive | clause.negative;
      return std::tuple(-clause.size(), atoms & -atoms, atoms, clause.positive);
    });
    for (std::size_t run = clauses.size(), before = 0; before != clauses.size() || run > 1;) {
      before = clauses.size();
      run = (run + 3) / 4;
      for (std::size_t at = 0; at < clauses.size();) {
        if (!try_without(at, std::min(at + run, clauses.size()))) at += run;
      }
    }
  }

  /// Checks each obligation afresh, with its hypotheses, for the record. Returns their number.
  std::size_t certify() const {
    std::size_t count = 0;
    argue([&](const Obligation& obligation) {
      session_.prove(obligation.name, obligation.hypotheses, obligation.goal);
      ++count;
      return true;
    });
    return count;
  }

  Argument argument() const { return {plan_.kind, depth_, relation_.in_words()}; }

 private:
  bool argue(const Discharge& holds) const {
    if (plan_.kind == Argument::Kind::Bisimulation) return bisimulation(pair_, relation_, holds);
    return simulation(pair_, relation_, who_must_do_no_worse(pair_.transform().preserves), depth_,
                      holds);
  }

  bool suffices() const {
    return argue([&](const Obligation& obligation) {
      const Term given = all_of(pair_.context(), obligation.hypotheses);
      return !session_.satisfy("", given && !obligation.goal);
    });
  }

  bool try_without(std::size_t begin, std::size_t end) {
    std::vector<Clause>& clauses = relation_.clauses;
    const std::vector<Clause> whole = clauses;
    clauses.erase(clauses.begin() + static_cast<std::ptrdiff_t>(begin),
                  clauses.begin() + static_cast<std::ptrdiff_t>(end));
    try {
      if (suffices()) return true;
    } catch (const LimitReached&) {
      session_.budget().check();
    }
    clauses = whole;
    return false;
  }

  Session& session_;
  const AnyPair& pair_;
  const Plan& plan_;
  Relation relation_;
  std::size_t depth_ = 1;
};

}  // namespace

std::string name_of(Argument::Kind kind) {
  return kind == Argument::Kind::Bisimulation ? "bisimulation" : "simulation";
}

TransformProof prove_transform(const ClaimFile& transform, const Options& options,
                               Ambition ambition) {
  TransformProof proof;
  std::size_t obligations = 0;
  proof.finding = attempt(options, [&](Session& session) {
    const AnyPair pair(session, transform);
    std::string stopped;
    for (const Plan& plan : plans_for(transform, ambition)) {
      Attempt attempt(session, pair, plan);
      try {
        if (!attempt.finds_proof()) continue;
      } catch (const LimitReached& limit) {
        session.budget().check();
        stopped = std::string(" within ") + limit.what();
        continue;
      }
      if (ambition.trim) attempt.trim();
      obligations = attempt.certify();
      proof.argument = attempt.argument();
      return;
    }
    throw ProofFailed("no invariant was found that proves it" + stopped);
  });
  proof.finding.queries = obligations;
  return proof;
}

}  // namespace gweiqi::smt
