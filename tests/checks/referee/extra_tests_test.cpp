// What `referee --with` tests beyond legality.
#include <gtest/gtest.h>

#include "tests/checks/referee/referee_runs.hpp"

namespace gweiqi {
namespace {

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

}  // namespace
}  // namespace gweiqi
