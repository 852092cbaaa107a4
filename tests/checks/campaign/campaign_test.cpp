#include "checks/campaign/campaign.hpp"

#include <gweiqi/testing.hpp>

#include <mutex>
#include <set>

#include "checks/campaign/grading.hpp"
#include "checks/campaign/shards.hpp"
#include "engine/search/search.hpp"
#include "tests/mutants/mutants.hpp"
#include "tests/repeats.hpp"

namespace gweiqi {
namespace {

CheckOptions everything(std::uint64_t games) {
  CheckOptions options{.deep = true, .hard = true, .seed = 1, .games = games};
  options.limits.variants = Variants::all();
  options.limits.fractions = options.limits.history = true;
  return options;
}

Reply right_reply(const Game& game) { return {.value = reference_value(game)}; }

/// The games that a right solver is sent, and the report.
std::pair<std::multiset<std::string>, CampaignReport> games_sent(const Campaign& campaign) {
  std::multiset<std::string> games;
  std::mutex mutex;
  CampaignReport report = run_campaign(campaign, callable_solver([&](const Game& game) {
                                         const std::scoped_lock lock(mutex);
                                         games.insert(write_game(game));
                                         return right_reply(game);
                                       }));
  return {games, report};
}

/// The fault in a reply about o -> a, where Max moves for a value of 1 and there are 3 plays.
std::string fault_in(const std::string& line, const Rational& tolerance = 0) {
  const Game game = parse_game(R"({"start":0,"payoff":[0,1],"moves":[[0,1]]})");
  const Oracle oracle({});
  const Grade result = grade(game, parse_reply(line), oracle.value(game), oracle, tolerance);
  return result.fault ? name_of(result.fault->kind) : "none";
}

TEST(Reply, HasEachOfItsFieldsChecked) {
  EXPECT_EQ(fault_in(R"({"value":"2/2","at_least":0,"at_most":1.0,"move":1,"plays":3,"x":[{}]})"),
            "none");
  EXPECT_EQ(fault_in(R"({"value":1.0000000000000000001})"), "wrong-value");
  EXPECT_EQ(fault_in(R"({"value":1.25})", Rational(1, 4)), "none");
  EXPECT_EQ(fault_in(R"({"value":1,"at_least":2})"), "wrong-value");
  EXPECT_EQ(fault_in(R"({"at_most":0,"unknown":"tired"})"), "wrong-value");
  EXPECT_EQ(fault_in(R"({"value":1,"move":null})"), "wrong-move");
  EXPECT_EQ(fault_in(R"({"value":1,"move":0})"), "wrong-move");
  EXPECT_EQ(fault_in(R"({"value":1,"move":7})"), "wrong-move");
  EXPECT_EQ(fault_in(R"({"value":1,"plays":4})"), "wrong-count");
  for (const char* line : {"", "1", "{}", "[1]", "value 1", R"({"score":1})", R"({"value":NaN})",
                           R"({"value":null,"move":1})", R"({"value":0,"value":1})",
                           R"({"value":[1]})", R"({"value":true})", R"({"unknown":false})",
                           R"({"value":1e999999999})", R"({"value":1} {"value":0})"}) {
    EXPECT_EQ(fault_in(line), "bad-reply") << line;
  }
}

TEST(Cases, KeepToTheLimits) {
  CheckOptions narrow = everything(300);
  narrow.limits = {.variants = {.ko = {Ko::Situational}}, .max_vertices = 40, .win_loss = true};
  CheckOptions tiny = everything(300);
  tiny.limits = {.max_vertices = 1, .max_payoff = 1};
  for (const CheckOptions& options : {everything(300), narrow, tiny}) {
    const CaseSource source = generated_cases(options, {});
    for (std::uint64_t slot = 0; slot < source.slots; ++slot) {
      const Game game = source.at(slot).value().request.game();
      EXPECT_TRUE(options.limits.admits(game)) << game;
    }
  }
}

TEST(Cases, HaveTheValuesThatTheyWereBuiltWith) {
  const CaseSource source = generated_cases(everything(3'000), {});
  std::set<std::string> oracles;
  for (std::uint64_t slot = 0; slot < source.slots; ++slot) {
    const Case next = source.at(slot).value();
    if (!next.expected) continue;
    oracles.insert(next.expected->oracle);
    EXPECT_EQ(Oracle({}).value(next.request.game()).value().value, next.expected->value)
        << next.request.game();
  }
  EXPECT_EQ(oracles.size(), 5);
}

TEST(Cases, CombineTheFeatures) {
  CheckOptions options = everything(2'000);
  options.deep = options.hard = false;
  options.limits.max_payoff = 1;
  const CaseSource source = generated_cases(options, {});
  std::set<std::string> seen;
  for (std::uint64_t slot = 0; slot < source.slots; ++slot) {
    const Game game = source.at(slot).value().request.game();
    if (game.size() <= 32) continue;
    if (!game.start()) seen.insert("free start");
    if (game.first() == Player::Min) seen.insert("Min first");
    if (!game.history().empty()) seen.insert("history");
    if (game.has_owners()) seen.insert("owners");
    if (game.payoff(Vertex(0)).get_den() != 1) seen.insert("fractions");
  }
  EXPECT_EQ(seen.size(), 5);
}

TEST(Campaign, PassesTheSearchEngineWithEveryFeature) {
  for (const std::size_t memory : {Budget().memory, std::size_t{4096}}) {
    const auto solver = [&](const Game& game) {
      return search(game, {.memory = memory}, {.jobs = 2}).value();
    };
    EXPECT_TRUE(passes_check(solver, everything(repeats(600))));
  }
}

TEST(Campaign, DoesNotDependOnTheJobs) {
  const CheckOptions options{.seed = 5, .games = 500};
  EXPECT_EQ(games_sent({.options = options}).first,
            games_sent({.options = options, .jobs = 3}).first);
  EXPECT_NE(games_sent({.options = options}).first, games_sent({.options = {.games = 500}}).first);
  const CampaignReport one = run_campaign({.options = options}, alpha_beta(Slip::FlagsSwapped));
  const CampaignReport three =
      run_campaign({.options = options, .jobs = 3}, alpha_beta(Slip::FlagsSwapped));
  EXPECT_EQ(one.coverage.games(), three.coverage.games());
  EXPECT_EQ(one.failure.value().game(), three.failure.value().game());
}

TEST(Campaign, NeverTakesUnknownForAPass) {
  const auto verdict = [](std::size_t most_vertices, double max_unknown) {
    const auto answer = [=](const Game& game) {
      return game.size() > most_vertices ? Reply{.unknown = "too large"} : right_reply(game);
    };
    return run_campaign({.options = {.games = 100}, .max_unknown = max_unknown},
                        callable_solver(answer))
        .verdict;
  };
  EXPECT_EQ(verdict(20, 0), RunVerdict::Incomplete);
  EXPECT_EQ(verdict(20, 10), RunVerdict::Passed);
  EXPECT_EQ(verdict(0, 100), RunVerdict::Incomplete);
}

TEST(Campaign, IsIncompleteWithoutGamesOrWithoutAllOfAnEnumeration) {
  const auto verdict = [](const Campaign& campaign) { return games_sent(campaign).second.verdict; };
  EXPECT_EQ(verdict({.options = {.games = 0}}), RunVerdict::Incomplete);
  EXPECT_EQ(verdict({.cases = all_cases_up_to(2, {}, {}), .most_games = 75}), RunVerdict::Passed);
  EXPECT_EQ(verdict({.cases = all_cases_up_to(2, {}, {}), .most_games = 74}),
            RunVerdict::Incomplete);
}

TEST(Campaign, CallsAFailureThatDoesNotRepeatFlaky) {
  int calls = 0;
  const auto answer = [&](const Game& game) {
    return ++calls == 30 ? Reply{.value = 99} : right_reply(game);
  };
  const CampaignReport report = run_campaign({}, callable_solver(answer));
  EXPECT_EQ(report.verdict, RunVerdict::Failed);
  EXPECT_TRUE(report.failure.value().flaky);
}

TEST(Campaign, BlamesItselfWhenItsOraclesDisagree) {
  const OtherOracle wrong = [](const Game&, const Budget&) { return Expected{99, "a wrong one"}; };
  EXPECT_THROW(games_sent({.oracle = wrong}), InternalError);
}

TEST(Shards, CoverEachGameOnceAndMergeOnlyWhenWhole) {
  for (Campaign campaign :
       {Campaign{.options = {.games = 301}},
        Campaign{.cases = all_cases_of_size(4, {}, {}), .most_games = 99'999}}) {
    const auto whole = games_sent(campaign).first;
    std::multiset<std::string> together;
    std::vector<ShardReport> shards;
    for (std::uint64_t i = 0; i < 3; ++i) {
      campaign.shard = Shard{i, 3};
      auto [games, report] = games_sent(campaign);
      EXPECT_EQ(report.verdict, RunVerdict::ShardPassed);
      together.merge(games);
      shards.push_back({"file", fingerprint(campaign, 0), {"solver"}, *campaign.shard, report});
    }
    EXPECT_EQ(together, whole);
    EXPECT_EQ(merge_shards(shards).verdict, RunVerdict::Passed);
    EXPECT_EQ(merge_shards(shards).coverage.games(), whole.size());
    EXPECT_THROW(merge_shards({shards[0], shards[2]}), InputError);
    EXPECT_THROW(merge_shards({shards[0], shards[1], shards[2], shards[2]}), InputError);
    shards[1].report.verdict = RunVerdict::Incomplete;
    EXPECT_EQ(merge_shards(shards).verdict, RunVerdict::Incomplete);
    campaign.options.seed = 9;
    shards[1].fingerprint = fingerprint(campaign, 0);
    EXPECT_THROW(merge_shards(shards), InputError);
  }
}

TEST(PassesCheck, FailsWithTheShrunkGameAsAGameFile) {
  const auto result =
      passes_check([](const Game& game) { return game.payoff(game.start()).get_d(); });
  EXPECT_FALSE(result);
  EXPECT_NE(std::string(result.message()).find(R"({"start":0,"payoff":[0,1],"moves":[[0,1]]})"),
            std::string::npos)
      << result.message();
  EXPECT_FALSE(passes_check([](const Game&) -> long long { throw std::runtime_error("no"); }));
}

TEST(EveryGame, FindsALawThatFirstFailsAtFourVertices) {
  const auto law = [](const Game& game) { return count_plays(game).longest < 8; };
  EXPECT_TRUE(holds_for_every_game({3}, law));
  const testing::AssertionResult result =
      holds_for_every_game({.max_vertices = 4, .payoff_levels = 1}, law);
  EXPECT_FALSE(result);
  EXPECT_EQ(
      check_every_game({.max_vertices = 4, .payoff_levels = 1}, law).counterexample->moves().size(),
      3);
  EXPECT_THROW(check_every_game({0}, law), InputError);
}

}  // namespace
}  // namespace gweiqi
