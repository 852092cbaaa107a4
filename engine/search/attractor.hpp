// What a player can force without help from superko, in time linear in the graph.
//
// Let the opponent repeat vertices freely, and work backwards from the nodes where the opponent is
// stuck. The vertices are handed to the player one at a time, best payoff first, until the root
// falls. Each reply leads to a node that fell earlier, so no node repeats. Nor does the player move
// to a vertex v that the opponent has moved to. Were that so, (v, opponent) fell before (v,
// player). Had the opponent then led at v, the pass would have kept that node standing; had the
// player led, the reply at (v, player) would be the pass. So the strategy is legal under every ko
// rule, and the bars that it ignores only take moves from the opponent.
//
// In an acyclic game the two players' bounds meet.
#pragma once

#include "engine/arena.hpp"
#include "engine/search/strategy_log.hpp"

namespace gweiqi::engine {

struct Attractor {
  Rank bound = 0;           ///< What the player secures from the root, if no pass is pending.
  std::vector<Node> reply;  ///< By node: where the player goes, or kNoNode.
  std::vector<Node> lost;   ///< The opponent's nodes, in the order in which they fell.
};

/// By node, the nodes that have a move to it.
Lists reversed_moves(const Arena& arena);

Attractor attract(const Arena& arena, const Lists& reversed, Player player);

/// Adds the attractor's strategy to the log, and returns the answer at the root.
Answer log_strategy(const Arena& arena, const Attractor& attractor, Player player,
                    StrategyLog& log);

}  // namespace gweiqi::engine
