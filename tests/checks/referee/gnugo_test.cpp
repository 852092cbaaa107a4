// The referee on a real engine.
#include <gtest/gtest.h>

#include "tests/checks/referee/referee_runs.hpp"

namespace gweiqi {
namespace {

RefereeOptions gnugo(const std::string& switches) {
  return running({"/usr/games/gnugo", "--mode", "gtp"}, switches);
}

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

}  // namespace
}  // namespace gweiqi
