// Each structure of the theory as a witness, for a script and for a reader.
#pragma once

#include "properties/theory/structures.hpp"

namespace gweiqi {

struct Exhibit {
  std::optional<Game> game;  ///< A graph is shown as a game, and needs nothing else.
  std::string json;          ///< An object.
  std::vector<std::string> lines;
};

Exhibit exhibit(const NormalForm& form);
Exhibit exhibit(const GameTree& tree);
Exhibit exhibit(const Levels& levels);
Exhibit exhibit(const PositionalGame& game);
Exhibit exhibit(const Game& graph);
Exhibit exhibit(const GraphPair& graphs);
Exhibit exhibit(const Heaps& heaps);
Exhibit exhibit(BoardSize size);
Exhibit exhibit(const FullBoard& board);

}  // namespace gweiqi
