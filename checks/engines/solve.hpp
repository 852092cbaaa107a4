// All that `solve` can be asked for, with each part checked against the others.
#pragma once

#include "checks/engines/engines.hpp"
#include "model/go/position.hpp"

namespace gweiqi {

struct SolveRequest {
  std::string engine = "search";
  SearchOptions search;
  bool certificate = false;  ///< Needs the search engine, alone or among "all".
  bool steps = false;        ///< The value of each next step, which the search engine finds.
};

struct SolveResult {
  Agreement agreement;
  std::string certificate;        ///< It has passed its audit. Empty if the search did not finish.
  std::vector<std::string> play;  ///< The names of a best play's entries, if it is finished.
  std::string shown_play;         ///< The same in one line, safe for a terminal.
  std::vector<std::pair<std::string, Solution>> steps;  ///< By name.

  bool finished() const;
};

/// Throws InternalError if any two parts contradict each other.
SolveResult solve(const Game& game, const Budget& budget, const SolveRequest& request);

/// The same for Go, with moves as points. The search engine needs no graph, and the others do.
SolveResult solve(const GoPosition& position, const Budget& budget, const SolveRequest& request);

}  // namespace gweiqi
