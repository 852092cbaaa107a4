// The referee on rectangles and on boards up to 19x19.
#include <gtest/gtest.h>

#include "tests/checks/referee/referee_runs.hpp"

namespace gweiqi {
namespace {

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

}  // namespace
}  // namespace gweiqi
