#include <gweiqi/model.hpp>

#include <gtest/gtest.h>

#include <sstream>

#include "model/io/notation.hpp"

namespace gweiqi {
namespace {

/// o <-> a -> b, where only Min may go from a to b.
Game example(const std::string& more = "", const std::string& start = R"("o")") {
  return parse_game(R"({"start":)" + start + R"(,"payoff":{"o":1,"a":0,"b":2},)" +
                    R"("moves":[["o","a"],["a","o"],["a","b","min"]])" + more + "}");
}

/// "legal", or the index and the rule of the first violation.
std::string ruling(const Game& game, const std::string& entries) {
  std::istringstream words(entries);
  const auto violation =
      first_violation(game, parse_play(game, {std::istream_iterator<std::string>(words), {}}));
  if (!violation) return "legal";
  return "w" + std::to_string(violation->index) + " rule " + std::to_string(violation->rule);
}

TEST(LiteralRules, NameTheEarliestIndexAndItsLowestRule) {
  EXPECT_EQ(ruling(example(), "o - -"), "legal");
  EXPECT_EQ(ruling(example(), "o a b - -"), "legal");
  EXPECT_EQ(ruling(example(), "o"), "w1 rule 1");
  EXPECT_EQ(ruling(example(), "a - -"), "w0 rule 2");
  EXPECT_EQ(ruling(example(), "o z - -"), "w1 rule 3");
  EXPECT_EQ(ruling(example(), "o - - -"), "w3 rule 4");
  EXPECT_EQ(ruling(example(), "o a b"), "w3 rule 4");
  EXPECT_EQ(ruling(example(), "o b - -"), "w1 rule 5");
  EXPECT_EQ(ruling(example(), "o - b - -"), "w2 rule 6");
  EXPECT_EQ(ruling(example(), "o a o - -"), "w2 rule 7");
}

TEST(LiteralRules, GiveAnOwnedMoveToItsOwnerAlone) {
  EXPECT_EQ(ruling(example(), "o - a b - -"), "w3 rule 5");
  EXPECT_EQ(ruling(example(), "o a - b - -"), "w3 rule 6");
  EXPECT_EQ(ruling(example(R"(,"first":"min")"), "o - a b - -"), "legal");
}

TEST(LiteralRules, TellTheThreeKoRulesApart) {
  const Game per_player = example(R"(,"ko":"per-player")");
  const Game situational = example(R"(,"ko":"situational")");
  EXPECT_EQ(ruling(example(), "o - a o - -"), "w3 rule 7");
  EXPECT_EQ(ruling(per_player, "o - a o - -"), "legal");
  EXPECT_EQ(ruling(per_player, "o a o - -"), "w2 rule 7");
  EXPECT_EQ(ruling(situational, "o - a o - -"), "w3 rule 7");
  EXPECT_EQ(ruling(situational, "o a - o - -"), "legal");
}

TEST(LiteralRules, LetAFreeStartGoAnywhereOrNowhere) {
  const Game game = example(R"(,"empty_payoff":7)", "null");
  EXPECT_EQ(ruling(game, "b - -"), "legal");
  EXPECT_EQ(ruling(game, "- a o - -"), "legal");
  EXPECT_EQ(ruling(game, "b a - -"), "w2 rule 5");
  EXPECT_EQ(play_payoff(game, {kPass, kPass}), 7);
  EXPECT_EQ(play_length(game, {kPass, kPass}), 2);
}

TEST(LiteralRules, AskAPlayToExtendTheHistory) {
  EXPECT_EQ(ruling(example(R"(,"history":["a"])"), "o a - -"), "legal");
  EXPECT_EQ(ruling(example(R"(,"history":["a"])"), "o - -"), "w1 rule 2");
}

}  // namespace
}  // namespace gweiqi
