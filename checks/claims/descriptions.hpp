// Each structure of the theory as a witness, for a script and for a reader.
#pragma once

#include "checks/reports/json.hpp"
#include "properties/theory/structures.hpp"

namespace gweiqi {

struct Description {         // NOLINT(bugprone-exception-escape): destroying JSON allocates.
  std::optional<Game> game;  ///< A graph is shown as a game, and needs nothing else.
  Json json;                 ///< An object.
  std::vector<std::string> lines;
};

Description describe(const NormalForm& form);
Description describe(const GameTree& tree);
Description describe(const Levels& levels);
Description describe(const PositionalGame& game);
Description describe(const Game& graph);
Description describe(const GraphPair& graphs);
Description describe(const Heaps& heaps);
Description describe(BoardSize size);
Description describe(const FullBoard& board);

}  // namespace gweiqi
