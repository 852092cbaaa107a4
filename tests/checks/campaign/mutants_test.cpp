#include "tests/mutants/mutants.hpp"

#include <gweiqi/model.hpp>

#include <gmock/gmock.h>

#include "checks/campaign/sweep.hpp"

namespace gweiqi {
namespace {

using testing::Contains;
using testing::HasSubstr;

Failure failure_of(Slip slip) {
  const Mutant& mutant = *std::ranges::find(mutants(), slip, &Mutant::slip);
  return run_campaign({.options = mutant.options(1)}, alpha_beta(slip)).failure.value();
}

TEST(Mutants, AreEachCaughtInTwentySeedsOutOfTwenty) {
#ifdef GWEIQI_SANITIZED
  constexpr std::uint64_t kSeeds = 1;  // The others run the same code, at ten times the usual cost.
#else
  constexpr std::uint64_t kSeeds = 20;
#endif
  for (const Mutant& mutant : mutants()) {
    for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
      const CaseSource games = generated_cases(mutant.options(seed), {});
      EXPECT_TRUE(sweep(games, {}, alpha_beta(mutant.slip), {}).observed)
          << mutant.name << ", seed " << seed;
    }
  }
}

TEST(Mutants, TheSolverWithoutASlipPasses) {
  CheckOptions options{.deep = true, .seed = 1, .games = 1'000};
  options.limits.variants.owners = options.limits.fractions = true;
  options.limits.max_payoff = std::int64_t{1} << 62;
  options.limits.max_vertices = 400;  // It recurses, and a sanitizer makes its frames large.
  const CampaignReport report = run_campaign({.options = options}, alpha_beta(Slip::None));
  EXPECT_EQ(report.verdict, RunVerdict::Passed);
  EXPECT_EQ(report.coverage.fields.at("move"), 1'000);
}

TEST(Mutants, ShrinkToTinyGames) {
  EXPECT_EQ(failure_of(Slip::StartNotMarked).game().size(), 2);
  EXPECT_LE(failure_of(Slip::KeyWithoutHistory).game().size(), 4);
  EXPECT_LE(failure_of(Slip::AllExact).game().size(), 6);
  const Failure move = failure_of(Slip::WrongMove);
  EXPECT_EQ(move.fault.kind, Fault::Kind::WrongMove);
  EXPECT_TRUE(move.minimality.simplest);
  EXPECT_EQ(move.minimality.exhausted, move.game().size() - 1);
}

TEST(Mutants, HaveTheirCausesNamed) {
  const std::pair<Slip, const char*> cases[] = {
      {Slip::StartNotMarked, "as if the start were not marked"},
      {Slip::OnePassEnds, "as if one pass ended"},
      {Slip::PassesNotReset, "did not reset"},
      {Slip::PassOnlyWhenStuck, "only when there is no move"},
      {Slip::WrongKo, "were per-player"},
      {Slip::Mask32, "only above 32 vertices"},
      {Slip::Mask64, "only above 64 vertices"},
      {Slip::NullWindowStepsByOne, "only on fractions"},
      {Slip::FloatPayoffs, "only on large payoffs"},
      {Slip::TableKept, "state leaks"}};
  for (const auto& [slip, cause] : cases) {
    EXPECT_THAT(failure_of(slip).causes, Contains(HasSubstr(cause)));
  }
}

TEST(Mutants, AreNotGivenACauseThatIsNotTheirs) {
  for (const Slip slip : {Slip::FlagsSwapped, Slip::SignKeptOnPass, Slip::MarkNotCleared}) {
    EXPECT_THAT(failure_of(slip).causes, Not(Contains(testing::ContainsRegex("as if|only"))));
  }
}

TEST(Mutants, ALimitOnMovesIsNotTakenForOneOnVertices) {
  const auto answer = [](const Game& game) {
    return Reply{.value = reference_value(game) + (game.moves().size() > 64 ? 1 : 0)};
  };
  EXPECT_THAT(run_campaign({}, callable_solver(answer)).failure.value().causes, testing::IsEmpty());
}

TEST(Mutants, ALeakShrinksToTwoRequests) {
  const Failure failure = failure_of(Slip::TableKept);
  EXPECT_EQ(failure.requests.size(), 2);
  EXPECT_FALSE(failure.flaky);
}

}  // namespace
}  // namespace gweiqi
