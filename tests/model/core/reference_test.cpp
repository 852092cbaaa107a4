#include <gweiqi/model.hpp>

#include <gmock/gmock.h>

#include "model/families/go.hpp"
#include "tests/model/known_games.hpp"

namespace gweiqi {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Game chain(std::size_t length) {
  GameSpec spec;
  for (Vertex v; v < length; ++v) {
    spec.payoff.emplace_back(v % 2);
    if (v > 0) spec.moves.push_back({Vertex(v - 1), v});
  }
  return Game(spec);
}

TEST(Reference, MatchesTheKnownGames) {
  const std::vector<KnownGame> games = known_games();
  ASSERT_EQ(games.size(), 300);
  for (const auto& [game, value, count] : games) {
    Reference reference(game);
    EXPECT_EQ(reference.value(), value) << game;
    EXPECT_EQ(count_plays(game), count) << game;
    const Play play = reference.best_play();
    EXPECT_EQ(first_violation(game, play), std::nullopt) << game;
    EXPECT_EQ(play_payoff(game, play), value) << game;
  }
}

TEST(Reference, EnumeratesAsManyPlaysAsItCounts) {
  for (const KnownGame& known : known_games()) {
    if (known.count.plays > 2000) continue;
    mpz_class plays = 0;
    for_each_play(known.game, [&](const Play& play) {
      EXPECT_EQ(first_violation(known.game, play), std::nullopt);
      ++plays;
      return true;
    });
    EXPECT_EQ(plays, known.count.plays);
  }
}

TEST(Reference, SolvesALongChainWithoutRecursion) {
  const Game game = chain(8000);
  EXPECT_EQ(reference_value(game), 1);
  EXPECT_EQ(count_plays(game), (PlayCount{(mpz_class(1) << 8000) - 1, 16000}));
}

TEST(Reference, SolvesFromAHistory) {
  const Game game = parse_game(
      R"({"start":0,"payoff":[1,0],"moves":[[0,1],[1,0]],"ko":"per-player","history":[1]})");
  EXPECT_EQ(reference_value(game), 0);  // From the start it is 1: Max should have passed.
  EXPECT_EQ(count_plays(game), (PlayCount{3, 6}));
}

TEST(Reference, NamesTheLimitThatStopsIt) {
  const Game game = go_game({.rows = 2, .columns = 3});
  const std::atomic<bool> stop = true;
  for (const auto& [budget, name] : {std::pair(Budget{.work = 100}, "work limit"),
                                     std::pair(Budget{.memory = 1 << 20}, "memory limit"),
                                     std::pair(Budget().within(0), "time limit"),
                                     std::pair(Budget{.stop = &stop}, "interrupt")}) {
    const Budget& limited = budget;
    EXPECT_THAT([&] { reference_value(game, limited); },
                ThrowsMessage<LimitReached>(HasSubstr(name)));
  }
}

}  // namespace
}  // namespace gweiqi
