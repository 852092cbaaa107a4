#include "model/families/go.hpp"

#include <gweiqi/model.hpp>

#include <gmock/gmock.h>

#include "model/go/board.hpp"

namespace gweiqi {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// The vertex and play counts are Tromp and Farnebaeck's, from "Combinatorics of Go".
TEST(Go, HasThePublishedNumbersOfBoardsAndMoves) {
  struct Row {
    std::size_t rows, columns, vertices, with_suicide, without;
  };
  for (const Row& row : std::vector<Row>{{1, 2, 5, 12, 8},
                                         {1, 3, 15, 42, 36},
                                         {1, 4, 41, 144, 128},
                                         {2, 2, 57, 192, 184},
                                         {1, 5, 113, 492, 438},
                                         {1, 6, 313, 1620, 1452},
                                         {2, 3, 489, 2312, 2220},
                                         {1, 7, 867, 5190, 4682},
                                         {1, 8, 2401, 0, 14792},
                                         {2, 4, 4125, 25608, 24456},
                                         {1, 9, 6649, 0, 46020},
                                         {3, 3, 12675, 86200, 83502}}) {
    const Game game = go_game({.rows = row.rows, .columns = row.columns});
    EXPECT_EQ(game.size(), row.vertices);
    EXPECT_EQ(game.moves().size(), row.without);
    if (row.with_suicide == 0) continue;
    EXPECT_EQ(go_game({row.rows, row.columns, true}).moves().size(), row.with_suicide);
  }
}

TEST(Go, HasThePublishedNumbersOfPlays) {
  EXPECT_EQ(count_plays(go_game({1, 2, true})).plays, 9);
  EXPECT_EQ(count_plays(go_game({1, 3, true})).plays, 907);
  EXPECT_EQ(reference_value(go_game({1, 3})), 3);
}

TEST(Go, NamesBoardsTopRowFirstAndPointsFromTheBottom) {
  const Game game = go_game({.rows = 2, .columns = 3, .play = {"B2", "a1", "pass"}});
  EXPECT_EQ(game.name(game.history()[1]), ".X./O..");
  EXPECT_EQ(game.history()[2], kPass);
  EXPECT_EQ(GoBoard(1, 9).point_name(8), "J1");
}

TEST(Go, RefusesWhatItCannotBuild) {
  const auto refusal = [](const GoOptions& options, const char* cause) {
    EXPECT_THAT([&] { go_game(options); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refusal({.rows = 9, .columns = 9}, "the limit is 13 points");
  refusal({.rows = 1, .columns = 2, .position = "XO"}, "no liberty");
  refusal({.rows = 2, .columns = 2, .position = "X..."}, "not a 2x2 board");
  refusal({.rows = 1, .columns = 2, .play = {"A1", "A1"}}, "taken");
  refusal({.rows = 1, .columns = 2, .play = {"A1", "B1", "A1"}},
          "it repeats the board after move 1, which positional superko forbids");
  refusal({.rows = 1, .columns = 2, .play = {"C1"}}, "not a point");
}

}  // namespace
}  // namespace gweiqi
