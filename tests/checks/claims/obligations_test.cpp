// Each obligation is needed: for each there is a false claim, or a wrong invariant, that it stops.
#include "smt/induction/obligations.hpp"

#include <gweiqi/error.hpp>

#include <gtest/gtest.h>

#include <algorithm>

#include "checks/claims/prove.hpp"
#include "smt/induction/inference.hpp"
#include "tests/checks/claims/edited.hpp"

namespace gweiqi::smt {
namespace {

enum class Invariant { Inferred, None, False };

/// The names of the obligations that fail. A depth of 1 asks for the bisimulation.
std::string failures(const ClaimFile& transform, const std::vector<std::size_t>& resting,
                     std::size_t depth, Invariant invariant = Invariant::Inferred,
                     const Rules& rules = standard_rules()) {
  Session session({.rules = &rules});
  const AnyPair pair(session, transform);
  Relation relation(pair, resting);
  Candidates candidates(relation.atom_count(), 2);
  if (invariant == Invariant::Inferred) infer(session, pair, depth, candidates, relation);
  if (invariant == Invariant::False) relation.clauses = {Clause{}};
  std::string names;
  const Discharge note = [&](const Obligation& next) {
    if (session.satisfy("", all_of(session.context(), next.hypotheses) && !next.goal)) {
      names += (names.empty() ? "" : " ") + next.name;
    }
    return true;
  };
  depth == 1 ? bisimulation(pair, relation, note)
             : simulation(pair, relation, {Player::Max, Player::Min}, depth, note);
  return names;
}

constexpr const char* kEveryMove = "move s(u) -> s(v) if move(u, v)\n";

TEST(Bisimulation, FailsAtTheObligationThatTheFaultConcerns) {
  const ClaimFile identity = plain_with("plays", kEveryMove);
  EXPECT_EQ(failures(identity, {0}, 1), "");
  EXPECT_EQ(failures(identity, {0}, 1, Invariant::False), "start");
  EXPECT_EQ(failures(identity, {0}, 1, Invariant::None), "no-extra-step no-missing-step");
  EXPECT_EQ(failures(plain_with("plays", "move s(u) -> s(v)"), {0}, 1), "no-extra-step");
  EXPECT_EQ(failures(plain_with("plays", "move max s(u) -> s(v) if move(u, v)"), {0}, 1),
            "no-missing-step");
  EXPECT_EQ(failures(edited("add-start", "pays empty", "pays lowest"), {1}, 1), "end");
  // A dead end next to the start can be entered once at most, so only its two copies are amiss.
  const ClaimFile twins = plain_with(
      "plays", kEveryMove + std::string("vertex t(v) pays payoff(v)\n"
                                        "move s(start) -> t(v) if move(start, v) and "
                                        "not exists w (move(v, w) or move(w, v) and w != start)"));
  EXPECT_NE(failures(twins, {0, 1}, 1).find("no-twin-steps"), std::string::npos);
}

TEST(Simulation, FailsAtTheObligationThatTheFaultConcerns) {
  const auto gates = [](const std::string& before, const std::string& after) {
    return failures(edited("drop-owners", before, after), {0}, 4);
  };
  EXPECT_EQ(gates("", ""), "");
  // With no prize, Min goes unpunished for entering Max's gate.
  EXPECT_EQ(gates("move max_gate(v) -> max_prize", ""), "max-follows");
  // If the door pays Max badly, Min can pass once Max has stepped there.
  EXPECT_EQ(gates("min_door(v) pays highest", "min_door(v) pays lowest"), "max-follows");
  EXPECT_EQ(gates("same(v) pays payoff(v)", "same(v) pays lowest"), "max-end");
  EXPECT_EQ(gates("same(v) pays payoff(v)", "same(v) pays highest"), "min-end");

  const ClaimFile max_alone = plain_with("value", "move max s(u) -> s(v) if move(u, v)");
  EXPECT_EQ(failures(max_alone, {0}, 2), "min-leads");
  EXPECT_EQ(failures(plain_with("value", "move min s(u) -> s(v) if move(u, v)"), {0}, 2),
            "max-leads");
  EXPECT_EQ(
      failures(plain_with("value", kEveryMove + std::string("move max s(u) -> s(v)")), {0}, 2),
      "min-follows");
  EXPECT_EQ(failures(max_alone, {0}, 2, Invariant::False), "start");
}

struct PassLiftsTheToken : Rules {
  SymbolicState after(const SymbolicGame& game, const SymbolicState& state,
                      const SymbolicStep& step) const override {
    SymbolicState next = Rules::after(game, state, step);
    next.placed = !step.is_pass;
    return next;
  }
};

TEST(Simulation, NeedsTheTokenToStayPlaced) {
  const std::string names =
      failures(plain_with("value", kEveryMove), {0}, 2, Invariant::None, PassLiftsTheToken());
  EXPECT_NE(names.find("stays-placed"), std::string::npos);
}

/// Under these rules, no ko rule differs from another.
struct AlwaysPositional : Rules {
  static SymbolicGame positional(SymbolicGame game) {
    game.positional = game.start.ctx().bool_val(true);
    game.situational = !game.positional;
    return game;
  }
  SymbolicState initial(const SymbolicGame& game) const override {
    return Rules::initial(positional(game));
  }
  SymbolicState after(const SymbolicGame& game, const SymbolicState& state,
                      const SymbolicStep& step) const override {
    return Rules::after(positional(game), state, step);
  }
};

TEST(Prove, CountsNoProofUnlessZ3sRulesAgreeWithTheModel) {
  const AlwaysPositional rules;
  const ClaimFile transform = read_claim("add-start");
  ASSERT_EQ(prove_transform(transform, {.rules = &rules}).finding.kind, Finding::Kind::Holds);
  const TransformVerdict result =
      prove(transform, {.max_vertices = 2}, {.effort = Effort::Quick, .rules = &rules});
  EXPECT_EQ(result.verdict, Verdict::Tested);
  EXPECT_EQ(result.status, ExitStatus::Undecided);
  EXPECT_FALSE(result.argument);
  EXPECT_EQ(result.evidence.back().reason, "it relies on encoding-agrees, which did not pass");
}

TEST(Prove, BlamesItselfWhenZ3ClearsAGameThatTheModelRefutes) {
  const AlwaysPositional rules;
  const ClaimFile transform =
      read_claim(GWEIQI_SOURCE_DIR "/examples/transforms/positional-as-per-player.transform");
  EXPECT_THROW(prove(transform, {.max_vertices = 2}, {.rules = &rules}), InternalError);
}

TEST(Candidates, AreTheShortClausesThatEveryValuationMeets) {
  Candidates candidates(3, 2);
  for (const AtomSet seen : {0b001, 0b111}) candidates.admit(seen);
  EXPECT_EQ(candidates.clauses().size(), 3);
  for (const Clause& clause : {Clause{0b001, 0}, Clause{0b010, 0b100}, Clause{0b100, 0b010}}) {
    EXPECT_EQ(std::ranges::count(candidates.clauses(), clause), 1);
  }
}

}  // namespace
}  // namespace gweiqi::smt
