#include "checks/referee/referee.hpp"

#include <gweiqi/error.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

using Verb = Exchange::Verb;
constexpr GoRules kPositional{GoKo::Positional, false};
constexpr GoRules kPositionalWithSuicide{GoKo::Positional, true};

RefereeOptions running(std::vector<std::string> command, const std::string& switches) {
  std::istringstream words(switches);
  for (std::string word; words >> word;) command.push_back(word);
  return {.engine = {.command = std::move(command)}, .seed = 1};
}

RefereeOptions gnugo(const std::string& switches) {
  return running({"/usr/games/gnugo", "--mode", "gtp"}, switches);
}

RefereeOptions mock(const std::string& switches, std::uint64_t games = 12) {
  RefereeOptions options = running(
      {"python3", "-S", GWEIQI_SOURCE_DIR "/tests/checks/referee/mock_engine.py"}, switches);
  options.games = games;
  return options;
}

RefereeOptions on(std::size_t rows, std::size_t columns, RefereeOptions options) {
  options.board.emplace(rows, columns);
  return options;
}

RefereeOptions with(ExtraTest test, RefereeOptions options) {
  options.with = {test};
  return options;
}

RefereeOptions with_all(RefereeOptions options) {
  options.with_all = true;
  return options;
}

/// The tests that a run skipped, such as "captures score".
std::string skipped_by(const RefereeReport& report) {
  std::vector<std::string> names;
  for (const ExtraResult& extra : report.extras) {
    EXPECT_EQ(extra.checked == 0, !extra.skipped.empty()) << name_of(extra.test);
    if (extra.checked == 0) names.push_back(name_of(extra.test));
  }
  return joined(names, " ");
}

void expect_identified(const RefereeOptions& options, GoRules rules) {
  const RefereeReport report = referee(options);
  EXPECT_EQ(report.rules, rules.alone()) << name_of(rules);
  EXPECT_FALSE(report.witness);
  EXPECT_EQ(report.incomplete, "");
}

/// The witness of a run that must fail, and what the model says about its last command.
struct Caught {
  explicit Caught(const RefereeOptions& options)
      : report(referee(options)),
        witness(report.witness.value()),
        line(line_before_last(witness.transcript, witness.board)),
        ruling(line.ruling(witness.transcript.back().move)) {
    EXPECT_TRUE(witness.reproduced);
  }

  std::size_t moves() const { return line.moves() + 1; }
  std::size_t count(Verb verb) const {
    return std::count_if(witness.transcript.begin(), witness.transcript.end(),
                         [&](const Exchange& exchange) { return exchange.verb == verb; });
  }

  RefereeReport report;
  GoWitness witness;
  GoLine line;
  Ruling ruling;
};

TEST(GnuGo, IsIdentifiedInEachMode) {
  expect_identified(gnugo(""), {GoKo::Simple, false});
  expect_identified(gnugo("--positional-superko"), kPositional);
  expect_identified(gnugo("--situational-superko"), {GoKo::Situational, false});
}

TEST(GnuGo, IsIdentifiedOnEachSizeAndByEachWayOfAsking) {
  for (const auto& [size, asking] :
       {std::pair{2, Asking::Replay}, std::pair{3, Asking::Undo}, std::pair{4, Asking::IsLegal}}) {
    RefereeOptions options = gnugo("--situational-superko");
    options.board.emplace(size, size);
    options.asking = asking;
    options.games = 20;
    expect_identified(options, {GoKo::Situational, false});
  }
}

TEST(GnuGo, LetsASuicideRepeatAPosition) {
  const Caught caught(gnugo("--positional-superko --allow-suicide"));
  EXPECT_TRUE(caught.report.rules.none());
  EXPECT_EQ(caught.report.closest, kPositionalWithSuicide);
  EXPECT_EQ(caught.witness.fault, EngineFault::AllowsForbidden);
  EXPECT_EQ(caught.ruling.kind, MoveKind::SuicideRepeat);
  EXPECT_LE(caught.moves(), 7U);
}

TEST(GnuGo, FailsAClaimThatItDoesNotMeetAndIsStillIdentified) {
  RefereeOptions options = gnugo("--situational-superko");
  options.games = 20;
  options.claimed = GoRules{GoKo::PerPlayer, false}.alone();
  const Caught caught(options);
  EXPECT_EQ(caught.report.rules, (GoRules{GoKo::Situational, false}.alone()));
  EXPECT_EQ(caught.witness.fault, EngineFault::RefusesLegal);
  EXPECT_EQ(caught.ruling.kind, MoveKind::KoRetakeAfterPass);
}

TEST(GnuGo, WithoutKoBreaksEveryRuleSetAtOnce) {
  const Caught caught(gnugo("--no-ko"));
  EXPECT_EQ(caught.witness.accused, kAllRuleSets);
  EXPECT_EQ(caught.ruling.kind, MoveKind::KoRetake);
}

TEST(GnuGo, IsIdentifiedInEachModeOn19x19InAFewGames) {
  for (const auto& [mode, ko] :
       {std::pair{"", GoKo::Simple}, std::pair{"--situational-superko", GoKo::Situational},
        std::pair{"--positional-superko", GoKo::Positional}}) {
    RefereeOptions options = on(19, 19, gnugo(mode));
    options.games = 10;
    expect_identified(options, {ko, false});
  }
}

TEST(GnuGo, PassesEveryExtraTest) {
  RefereeOptions options = gnugo("--chinese-rules --positional-superko");
  options.games = 15;
  options.with = {std::begin(kExtraTests), std::end(kExtraTests)};
  expect_identified(options, kPositional);
}

TEST(Referee, IdentifiesEveryRuleSet) {
  for (const GoRules rules : members(kAllRuleSets)) {
    expect_identified(mock("--ko " + name_of(rules.ko) + (rules.suicide ? " --suicide" : "")),
                      rules);
  }
}

TEST(Referee, UsesWhatTheEngineOffers) {
  for (const auto& [switches, asking] :
       {std::pair{"--fault untidy", Asking::IsLegal},
        std::pair{"--fault lax-play", Asking::IsLegal},
        std::pair{"--without is_legal", Asking::Undo},
        std::pair{"--without is_legal --fault no-nan", Asking::Undo},
        std::pair{"--katago {}", Asking::Policy},
        std::pair{"--without is_legal --without undo", Asking::Replay},
        std::pair{"--without known_command", Asking::Replay},
        std::pair{"--without is_legal --fault declines-undo", Asking::Undo}}) {
    const RefereeReport report = referee(mock(switches, 5));
    EXPECT_EQ(report.engine, "Mock 1") << switches;
    EXPECT_EQ(report.asking, asking) << switches;
    EXPECT_EQ(report.rules, kPositional.alone()) << switches;
  }
}

TEST(Referee, KeepsEveryRuleSetThatShortGamesCannotTellApart) {
  RefereeOptions options = mock("");
  options.max_moves = 2;
  const RefereeReport report = referee(options);
  EXPECT_EQ(report.rules, kAllRuleSets);
  EXPECT_TRUE(report.incomplete.starts_with("no answer tells one ko rule from another"));
}

TEST(Referee, DoesNotPassAClaimThatItHasNotToldFromItsRivals) {
  RefereeOptions options = mock("--ko simple");
  options.claimed = kPositional.alone();
  options.max_moves = 2;
  const RefereeReport report = referee(options);
  EXPECT_FALSE(report.witness);
  EXPECT_TRUE(report.incomplete.starts_with("the claim fits, but no answer tells it from 7"));
}

TEST(Referee, PassesAClaimWhoseOnlyRivalIsTheSameGame) {
  RefereeOptions options = mock("");
  options.board.emplace(2, 2);
  options.claimed = kPositional.alone();
  const RefereeReport report = referee(options);
  EXPECT_EQ(report.rules, kPositional.alone() | kPositionalWithSuicide.alone());
  EXPECT_EQ(report.incomplete, "");
  EXPECT_FALSE(report.witness);
}

TEST(Referee, CountsOnlyCyclesThatTestTheKoRule) {
  EXPECT_EQ(referee(mock("")).observations.empty_board_repeats(), 0U);
  EXPECT_GT(referee(mock("--suicide")).observations.empty_board_repeats(), 0U);
}

TEST(Referee, SeesEvenInOneMoveThatAnyPlayIsAccepted) {
  RefereeOptions options = mock("--without is_legal --fault any-play", 1);
  options.max_moves = 1;
  EXPECT_TRUE(referee(options).incomplete.starts_with("the engine accepts any"));
}

TEST(Referee, CatchesAMemoryOfThirtyMoves) {
  const Caught caught(mock("--memory 30"));
  EXPECT_EQ(caught.report.closest, kPositional);
  EXPECT_GT(caught.ruling.moves_back, 30U);
  EXPECT_LT(caught.moves(), 50U);
}

TEST(Referee, CatchesAForgottenEmptyBoard) {
  const Caught caught(mock("--suicide --fault forgets-empty"));
  EXPECT_EQ(caught.report.closest, kPositionalWithSuicide);
  EXPECT_TRUE(caught.ruling.to_empty_board);
  EXPECT_EQ(caught.moves(), 7U);
}

TEST(Referee, CatchesStaleHistoryAfterUndo) {
  for (const std::string without : {"", " --without is_legal"}) {
    const Caught caught(mock("--fault stale-undo" + without));
    EXPECT_EQ(caught.witness.fault, EngineFault::RefusesLegal);
    EXPECT_EQ(caught.count(Verb::Undo), 1U);
    EXPECT_EQ(caught.witness.transcript.size(), 4U);
  }
}

TEST(Referee, SeesThatPerPlayerSuperkoDoesNotIncludeSimpleKo) {
  const Caught caught(mock("--ko per-player --fault also-simple-ko"));
  EXPECT_EQ(caught.report.closest, (GoRules{GoKo::PerPlayer, false}));
  EXPECT_EQ(caught.ruling.kind, MoveKind::KoRetakeAfterPass);
}

TEST(Referee, CatchesHistoryLostToUndo) {
  const Caught caught(mock("--fault amnesic-undo"));
  EXPECT_EQ(caught.witness.fault, EngineFault::AllowsForbidden);
  EXPECT_EQ(caught.count(Verb::Undo), 1U);
}

TEST(Referee, CatchesStaleHistoryAfterClearBoard) {
  const Caught caught(mock("--fault stale-clear"));
  EXPECT_EQ(caught.count(Verb::ClearBoard), 2U);
  EXPECT_EQ(caught.witness.transcript.size(), 4U);
}

TEST(Referee, ShrinksACrashAndKeepsItsLastWords) {
  const Caught caught(mock("--fault crash"));
  EXPECT_EQ(caught.witness.fault, EngineFault::Crash);
  EXPECT_STREQ(caught.witness.failure->what(), "it ended: exit status 1");
  EXPECT_EQ(caught.witness.failure->error_tail, "too many prisoners\n");
  EXPECT_LT(caught.witness.transcript.size(), caught.witness.unshrunk_commands);
}

TEST(Referee, FindsAHangAndAStrayLine) {
  RefereeOptions options = mock("--fault hang");
  options.engine.timeout = 0.3;
  EXPECT_EQ(Caught(options).witness.fault, EngineFault::Timeout);
  EXPECT_EQ(Caught(mock("--fault babble")).witness.fault, EngineFault::BadReply);
}

TEST(Referee, ExplainsAFailedGreeting) {
  for (const auto& [fault, cause] :
       {std::pair{"no-flush", "must flush"}, std::pair{"no-blank", "an empty line"},
        std::pair{"no-id", "lacks the command's id"}}) {
    RefereeOptions options = mock(std::string("--fault ") + fault);
    options.engine.timeout = 0.5;
    const RefereeReport report = referee(options);
    const EngineFailure& failure = report.witness.value().failure.value();
    EXPECT_NE(std::string(failure.what()).find(cause), std::string::npos) << failure.what();
    EXPECT_EQ(failure.command, "protocol_version");
    EXPECT_TRUE(report.rules.none());
  }
}

TEST(Referee, NeverPassesWhatItCouldNotExamine) {
  const auto why = [](const RefereeOptions& options, const Budget& budget = {}) {
    const RefereeReport report = referee(options, budget);
    EXPECT_FALSE(report.witness);
    return report.incomplete;
  };
  EXPECT_TRUE(
      why(mock("--without is_legal --fault any-play")).starts_with("the engine accepts any"));
  EXPECT_TRUE(why(mock("--sizes 7")).starts_with("the engine refuses a 3x3 board"));
  EXPECT_EQ(why(mock("", 0)), "no game was played");

  std::atomic<bool> stop = false;
  RefereeOptions options = mock("");
  options.progress = [&](std::optional<ExtraTest>, std::uint64_t) { stop = true; };
  EXPECT_EQ(why(options, {.stop = &stop}), "the run was stopped by an interrupt");
}

TEST(Referee, RanksAndShrinksASnapbackTakenForAKo) {
  for (const std::size_t side : {2, 3}) {
    const Caught caught(on(side, side, mock("--ko simple --fault snapback")));
    EXPECT_EQ(caught.report.closest, (GoRules{GoKo::Simple, false}));
    EXPECT_EQ(caught.witness.board, GoBoard(2, 2));
    EXPECT_EQ(caught.moves(), 6U);
  }
}

TEST(TolerantPlay, IsAskedByKataGosPolicyWhereThatIsOffered) {
  for (const GoRules rules : {kPositionalWithSuicide, GoRules{GoKo::Situational, false}}) {
    expect_identified(
        mock("--katago {} --ko " + name_of(rules.ko) + (rules.suicide ? " --suicide" : "")), rules);
  }
  RefereeOptions options = mock("--katago {} --ko situational");
  options.claimed = kPositional.alone();
  const Caught caught(options);
  EXPECT_EQ(caught.ruling.kind, MoveKind::OtherRepeat);
  EXPECT_EQ(caught.witness.commands().back(), "kata-raw-nn 0");
}

TEST(TolerantPlay, IsNotHeldToRulesThatKataGoSaysItDoesNotHave) {
  EXPECT_TRUE(referee(mock(R"(--katago {"hasButton":true})"))
                  .incomplete.starts_with("the engine plays with a button"));
  for (const std::string rules : {R"("scoring":"TERRITORY")", R"("tax":"ALL")",
                                  R"("friendlyPassOk":true)", R"("whiteHandicapBonus":"N-1")"}) {
    EXPECT_EQ(skipped_by(referee(
                  with(ExtraTest::Score, mock("--fault misses-centre --katago " + rules, 1)))),
              "score");
  }
}

TEST(TolerantPlay, IsIncompleteAndPointsToGenmove) {
  RefereeOptions options = mock("--without is_legal --fault tolerant");
  for (const RuleSets claim : {kAllRuleSets, kPositional.alone()}) {
    options.claimed = claim;
    const RefereeReport report = referee(options);
    EXPECT_EQ(report.verdict(), RunVerdict::Incomplete);
    EXPECT_TRUE(report.incomplete.starts_with("the engine's play never refused a ko"));
    EXPECT_NE(report.incomplete.find("--with genmove"), std::string::npos);
    EXPECT_TRUE(report.rules.none());
  }
  const RefereeReport report = referee(with_all(options));
  EXPECT_TRUE(report.incomplete.ends_with("its generated moves kept to the claim"));
  EXPECT_EQ(skipped_by(report), "setup refused");
}

TEST(TolerantPlay, IsToldFromSimpleKoBySuicideOnTheBoardThatHasNoKo) {
  expect_identified(on(2, 2, mock("--without is_legal --ko simple")), {GoKo::Simple, false});
  EXPECT_EQ(referee(on(2, 2, mock("--without is_legal --fault tolerant"))).verdict(),
            RunVerdict::Incomplete);
}

TEST(TolerantPlay, StillAnswersForItsGeneratedMovesOnAFullBoard) {
  RefereeOptions options =
      with(ExtraTest::Genmove,
           mock("--sizes 19 --without is_legal --fault tolerant --genmove-ko simple", 4));
  options.claimed = kPositional.alone();
  const Caught caught(options);
  EXPECT_EQ(caught.witness.fault, EngineFault::IllegalGenmove);
  EXPECT_LE(caught.moves(), 16U);
}

TEST(TolerantPlay, StillAnswersForALegalMoveThatItRefuses) {
  const Caught caught(mock("--without is_legal --fault stale-clear", 1));
  EXPECT_EQ(caught.witness.fault, EngineFault::RefusesLegal);
}

TEST(AnyBoard, FallsBackToASizeThatTheEngineTakes) {
  EXPECT_EQ(referee(mock("--sizes 13 19", 1)).board, GoBoard(13, 13));
  expect_identified(mock("--sizes 19"), kPositional);
  EXPECT_TRUE(referee(on(9, 9, mock("--sizes 19")))
                  .incomplete.starts_with("the engine refuses a 9x9 board"));
}

TEST(AnyBoard, IdentifiesEachKoRuleOnARectangle) {
  for (const GoKo ko : kGoKoRules) {
    const GoRules rules{ko, ko >= GoKo::Situational};
    expect_identified(
        on(7, 12, mock("--ko " + name_of(rules.ko) + (rules.suicide ? " --suicide" : ""))), rules);
  }
}

TEST(AnyBoard, CatchesRowsTakenForColumns) {
  const Caught caught(on(2, 3, mock("--fault square-minded")));
  EXPECT_EQ(caught.witness.commands().front(), "rectangular_boardsize 3 2");
  EXPECT_LE(caught.moves(), 5U);
}

TEST(AnyBoard, CatchesFaultsOfTheLastRowAndColumnAndOfFarApartKos) {
  for (const auto& [fault, most_moves] :
       {std::pair{"wraps", 8U}, std::pair{"last-row-ko", 10U}, std::pair{"one-ko", 25U}}) {
    EXPECT_LE(Caught(mock(std::string("--sizes 19 --fault ") + fault)).moves(), most_moves)
        << fault;
  }
}

TEST(AnyBoard, ShrinksToTheSmallestBoardWithTheFault) {
  EXPECT_EQ(Caught(on(19, 19, mock("--fault wraps"))).witness.board, GoBoard(5, 5));
}

TEST(ExtraTests, PassASoundEngine) {
  for (const RefereeOptions& options :
       {mock(""), on(3, 4, mock("--ko simple --suicide", 8)),
        on(6, 7, mock("--ko per-player --suicide", 8)),
        mock("--without is_legal --without undo --ko situational"),
        mock("--handicap-by-moves --ko situational --suicide", 8)}) {
    const RefereeReport report = referee(with_all(options));
    EXPECT_EQ(report.verdict(), RunVerdict::Passed) << joined(options.engine.command, " ");
    EXPECT_EQ(skipped_by(report), "") << joined(options.engine.command, " ");
  }
}

TEST(ExtraTests, RunOnlyWhenAsked) {
  expect_identified(mock("--genmove-ko simple --fault counts-twice", 5), kPositional);
  expect_identified(with(ExtraTest::Refused, mock("--fault counts-twice", 5)), kPositional);
}

TEST(ExtraTests, AreSkippedUnderAllButIncompleteByName) {
  const RefereeOptions options =
      mock("--territory --without genmove --without set_free_handicap", 5);
  const RefereeReport report = referee(with_all(options));
  EXPECT_EQ(report.verdict(), RunVerdict::Passed);
  EXPECT_EQ(skipped_by(report), "genmove score setup");
  EXPECT_EQ(referee(with(ExtraTest::Score, options)).incomplete,
            "--with score could not be tested: the engine counts territory, not area");
}

TEST(ExtraTests, CatchAGeneratedMoveThatRepeats) {
  const Caught caught(with(ExtraTest::Genmove, on(2, 2, mock("--genmove-ko simple"))));
  EXPECT_EQ(caught.witness.fault, EngineFault::IllegalGenmove);
  EXPECT_LE(caught.moves(), 7U);
  EXPECT_EQ(Caught(with(ExtraTest::Genmove, mock("--genmove-ko situational", 30))).ruling.kind,
            MoveKind::OtherRepeat);
}

TEST(ExtraTests, CatchAGeneratedMoveThatIsLeftOutOfTheHistory) {
  const Caught caught(with(ExtraTest::Genmove, mock("--fault genmove-forgets")));
  EXPECT_EQ(caught.witness.fault, EngineFault::AllowsForbidden);
  EXPECT_EQ(caught.count(Verb::GenMove), 1U);
}

TEST(ExtraTests, CatchWrongCapturesAndStones) {
  const Caught twice(with(ExtraTest::Captures, mock("--fault counts-twice", 5)));
  EXPECT_EQ(twice.witness.fault, EngineFault::WrongCaptures);
  EXPECT_EQ(twice.witness.transcript.back().number, 6);
  EXPECT_EQ(twice.line.moves(), 6U);
  EXPECT_LE(Caught(with(ExtraTest::Captures, on(9, 9, mock("--fault counts-twice", 5)))).moves(),
            12U);
  const Caught ghosts(with(ExtraTest::Captures, mock("--fault ghost-stones", 5)));
  EXPECT_EQ(ghosts.witness.fault, EngineFault::WrongStones);
  EXPECT_LE(ghosts.line.moves(), 5U);
}

TEST(ExtraTests, CatchAWrongScore) {
  const Caught centre(with(ExtraTest::Score, on(9, 9, mock("--fault misses-centre", 1))));
  EXPECT_EQ(centre.witness.fault, EngineFault::WrongScore);
  EXPECT_EQ(centre.line.board().name(), ".X./X.X/.X.");
  EXPECT_EQ(centre.witness.transcript.back().number, 8);
  EXPECT_EQ(Caught(with(ExtraTest::Score, on(5, 5, mock("--fault takes-neutral")))).witness.fault,
            EngineFault::WrongScore);
}

TEST(ExtraTests, CatchAForgottenHandicap) {
  for (const auto& [side, most_moves] : {std::pair{2, 6U}, std::pair{19, 10U}}) {
    const Caught caught(with(ExtraTest::Setup,
                             on(side, side, mock("--fault forgets-handicap", side == 2 ? 20 : 8))));
    EXPECT_EQ(caught.report.closest->ko, GoKo::Positional);
    EXPECT_EQ(caught.ruling.moves_back, caught.moves());
    EXPECT_LE(caught.moves(), most_moves);
  }
}

TEST(ExtraTests, CatchARefusedMoveThatChangesSomething) {
  for (const auto& [name, fault] : {std::pair{"refusal-passes", EngineFault::RefusesLegal},
                                    std::pair{"refusal-captures", EngineFault::WrongCaptures},
                                    std::pair{"lax-play", EngineFault::AllowsForbidden}}) {
    const Caught caught(with(ExtraTest::Refused, mock(std::string("--fault ") + name, 5)));
    EXPECT_EQ(caught.witness.fault, fault) << name;
    EXPECT_EQ(caught.count(Verb::AskAndPlay), 1U) << name;
    EXPECT_LE(caught.moves(), 8U) << name;
  }
}

TEST(Referee, RefusesBadOptions) {
  RefereeOptions options = mock("--without undo");
  options.asking = Asking::Undo;
  EXPECT_THROW(referee(options), InputError);
  options = mock("");
  options.board.emplace(20, 20);
  EXPECT_THROW(referee(options), InputError);
  EXPECT_THROW(referee(running({"gweiqi-absent"}, "")), InputError);
}

}  // namespace
}  // namespace gweiqi
