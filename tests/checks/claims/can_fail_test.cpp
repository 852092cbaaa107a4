// The suite must be able to fail: a rule is broken in the machine alone, then in Z3's rules alone.
#include <gtest/gtest.h>
#include <rapidcheck/Assertions.h>

#include <algorithm>

#include <gweiqi/error.hpp>

#include "checks/claims/catalogue.hpp"
#include "checks/claims/game_domain.hpp"
#include "checks/claims/verify.hpp"
#include "properties/laws/laws.hpp"
#include "smt/bounded/breaches.hpp"
#include "smt/rules/rules.hpp"
#include "tests/properties/broken_machines.hpp"

namespace gweiqi {
namespace {

using smt::SymbolicGame;
using smt::SymbolicState;
using smt::SymbolicStep;
using smt::Term;

struct Z3WithoutRule7 : smt::Rules {
  Term allows(const SymbolicGame& game, const SymbolicState& state,
              const SymbolicStep& step) const override {
    SymbolicState forgetful = state;
    forgetful.barred_to_max = forgetful.barred_to_min = {};
    return Rules::allows(game, forgetful, step);
  }
};

struct Z3StartNotMarked : smt::Rules {
  SymbolicState initial(const SymbolicGame& game) const override {
    SymbolicState state = Rules::initial(game);
    state.barred_to_max = state.barred_to_min = {};
    return state;
  }
};

struct Z3OnePassEnds : smt::Rules {
  Term is_over(const SymbolicState& state) const override { return state.passed; }
};

struct Z3PassesNotReset : smt::Rules {
  SymbolicState after(const SymbolicGame& game, const SymbolicState& state,
                      const SymbolicStep& step) const override {
    SymbolicState next = Rules::after(game, state, step);
    next.passed = state.passed || step.is_pass;
    return next;
  }
};

/// Unfair, and a way to get stuck.
struct Z3MinCannotPass : smt::Rules {
  Term allows(const SymbolicGame& game, const SymbolicState& state,
              const SymbolicStep& step) const override {
    return Rules::allows(game, state, step) && (state.max_to_move || !step.is_pass);
  }
};

struct Z3NobodyCanPass : smt::Rules {
  Term allows(const SymbolicGame& game, const SymbolicState& state,
              const SymbolicStep& step) const override {
    return Rules::allows(game, state, step) && !step.is_pass;
  }
};

Decision decide(const std::string& id, Context context) {
  context.effort = Effort::Quick;
  return verify({&claim_named(id)}, context).decisions.front();
}

void expect_red(const std::string& id, const Context& context) {
  const Decision decision = decide(id, context);
  EXPECT_EQ(decision.verdict, Verdict::Refuted) << id << ": " << decision.fault;
  EXPECT_NE(decision.status, ExitStatus::Passed) << id;
}

void expect_caught(const Machine& machine) {
  expect_red("rules-agree", {.machine = &machine});
  expect_red("encoding-agrees", {.machine = &machine});
}
void expect_caught(const smt::Rules& rules) { expect_red("encoding-agrees", {.rules = &rules}); }

TEST(BrokenMachine, WithoutRule7) { expect_caught(WithoutRule7()); }
TEST(BrokenMachine, StartNotMarked) { expect_caught(StartNotMarked()); }
TEST(BrokenMachine, OnePassEnds) { expect_caught(OnePassEnds()); }
TEST(BrokenMachine, PassesNotReset) { expect_caught(PassesNotReset()); }
TEST(BrokenZ3Rules, WithoutRule7) { expect_caught(Z3WithoutRule7()); }
TEST(BrokenZ3Rules, StartNotMarked) { expect_caught(Z3StartNotMarked()); }
TEST(BrokenZ3Rules, OnePassEnds) { expect_caught(Z3OnePassEnds()); }
TEST(BrokenZ3Rules, PassesNotReset) { expect_caught(Z3PassesNotReset()); }

// The induction still goes through under these rules, but it is no longer about the model.
TEST(BrokenZ3Rules, TakeAwayEveryProof) {
  const Z3PassesNotReset rules;
  const Decision decision = decide("termination", {.rules = &rules});
  EXPECT_NE(decision.verdict, Verdict::Proved);
  EXPECT_NE(decision.status, ExitStatus::Passed);
}

TEST(EveryProof, FailsUnderSomeBrokenRule) {
  const auto holds = [](smt::Proof proof, const smt::Rules& rules) {
    const smt::Options options{.budget = {.work = 2'000'000}, .rules = &rules};
    return smt::prove(proof, options).kind == smt::Finding::Kind::Holds;
  };
  EXPECT_FALSE(holds(smt::proof::length_bound, Z3StartNotMarked()));
  EXPECT_FALSE(holds(smt::proof::termination, Z3WithoutRule7()));
  EXPECT_FALSE(holds(smt::proof::termination, Z3MinCannotPass()));
  EXPECT_FALSE(holds(smt::proof::ends_on_vertex, Z3OnePassEnds()));
  EXPECT_FALSE(holds(smt::proof::no_zugzwang, Z3NobodyCanPass()));
  EXPECT_FALSE(holds(smt::proof::duality, Z3MinCannotPass()));
}

TEST(EveryBoundedSearch, FindsABreachUnderSomeBrokenRule) {
  const auto breached = [](smt::Breach breach, const smt::Rules& rules) {
    return smt::bounded_search(breach, {}, 3, {.rules = &rules}).game.has_value();
  };
  EXPECT_TRUE(breached(smt::breach::length_bound, Z3StartNotMarked()));
  EXPECT_TRUE(breached(smt::breach::length_tight, Z3PassesNotReset()));
  EXPECT_TRUE(breached(smt::breach::termination, Z3MinCannotPass()));
  EXPECT_TRUE(breached(smt::breach::ends_on_vertex, Z3OnePassEnds()));
  EXPECT_TRUE(breached(smt::breach::longest_is_even, Z3OnePassEnds()));
  EXPECT_TRUE(breached(smt::breach::no_zugzwang, Z3NobodyCanPass()));
  EXPECT_TRUE(breached(smt::breach::duality, Z3MinCannotPass()));
}

/// Reads what it should not: a vertex's number, a payoff's size, who is to move.
struct Meddling : Machine {
  bool allows(const Game& game, const State& state, Step step) const override {
    const bool barred = step && *step < game.size() && state.to_move == Player::Max &&
                        (*step == 0 || game.payoff(step) == 2);
    return !barred && Machine::allows(game, state, step);
  }
};

struct Stuck : Machine {
  bool allows(const Game& game, const State& state, Step step) const override {
    return step != kPass && Machine::allows(game, state, step);
  }
};

TEST(EveryLaw, FailsOnSomeBrokenMachine) {
  const auto fails = [](void (*law)(const Game&, const Machine&), const Machine& machine,
                        bool owners = false) {
    const Check check = by_enumeration(about(law, {.owners = owners}, Payoffs::Levels), 3);
    return check({.machine = &machine}).front().outcome == Outcome::Refuted;
  };
  EXPECT_TRUE(fails(law::length_bound, StartNotMarked()));
  EXPECT_TRUE(fails(law::length_tight, PassesNotReset()));
  EXPECT_TRUE(fails(law::termination, WithoutRule7()));
  EXPECT_TRUE(fails(law::termination, Stuck()));
  EXPECT_TRUE(fails(law::ends_on_vertex, OnePassEnds()));
  EXPECT_TRUE(fails(law::longest_is_even, OnePassEnds()));
  EXPECT_TRUE(fails(law::no_zugzwang, PassOnlyWhenStuck(), /*owners=*/true));
  EXPECT_TRUE(fails(law::duality, Meddling()));
  EXPECT_TRUE(fails(law::order_invariance, Meddling()));
  EXPECT_TRUE(fails(law::relabelling, Meddling()));
  const StartNotMarked machine;
  expect_red("engines-agree", {.machine = &machine});
}

TEST(Verify, KeepsACounterexampleThatCameJustBeforeAnInterrupt) {
  std::atomic<bool> stop = false;
  const auto never_holds = [&](const Context&) -> Law {
    return [&stop](const Game& /*game*/, const Budget& budget) {
      budget.check();
      stop = true;
      RC_FAIL("it fails");
    };
  };
  const Check check = by_random(GameLaw{.law = never_holds}, 10, 3);
  EXPECT_EQ(check({.budget = {.stop = &stop}}).front().outcome, Outcome::Refuted);
}

TEST(Verify, AnInterruptedRunPassesNothing) {
  const std::atomic<bool> stop = true;
  EXPECT_EQ(decide("length-bound", {.budget = {.stop = &stop}}).status, ExitStatus::Undecided);
}

TEST(Verify, AnEnumerationKeepsTheSizesThatItFinishedButIsNoPass) {
  const auto gives_up = [](const Context&) -> Law {
    return [](const Game& game, const Budget&) {
      if (game.size() == 3 && game.moves().size() == 2) throw LimitReached("a limit");
    };
  };
  const Claim claim{
      "c", "", Verdict::Bounded, {by_enumeration(GameLaw{gives_up, {}, Payoffs::Levels}, 4)}};
  const Decision decision = verify({&claim}, {}).decisions.front();
  EXPECT_EQ(decision.verdict, Verdict::Bounded);
  EXPECT_EQ(decision.status, ExitStatus::Undecided);
  EXPECT_EQ(decision.evidence[0].max_vertices, 2);
  EXPECT_EQ(decision.evidence[0].cases, 3 + 4 * 2 * 9);
  EXPECT_EQ(decision.evidence[0].scope, "3 vertices: stopped by a limit");
}

}  // namespace
}  // namespace gweiqi
