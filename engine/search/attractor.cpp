#include "engine/search/attractor.hpp"

namespace gweiqi::engine {

Lists reversed_moves(const Arena& arena) {
  return {arena.nodes(), [&](const auto& add) {
            for (Node from = 0; from < arena.nodes(); ++from) {
              for (const Node to : arena.moves(from)) add(to, from);
            }
          }};
}

Attractor attract(const Arena& arena, const Lists& reversed, Player player) {
  Attractor result{.reply = std::vector<Node>(arena.nodes(), kNoNode)};
  std::vector<bool> leads(arena.vertices());
  std::vector<std::uint32_t> escapes(arena.vertices());  // The opponent's, a pass included.
  for (std::size_t v = 0; v < arena.vertices(); ++v) {
    escapes[v] = static_cast<std::uint32_t>(arena.moves(node_at(v, opponent(player))).size() + 1);
  }
  const auto close_escape = [&](Node from) {
    if (--escapes[vertex_of(from)] == 0) result.lost.push_back(from);
  };
  const auto win = [&](Node node, Node reply) {
    if (result.reply[node] != kNoNode) return;
    result.reply[node] = reply;
    for (const Node from : reversed[node]) close_escape(from);
    if (!leads[vertex_of(node)]) close_escape(after_pass(node));
  };

  const Node root = arena.root();
  std::size_t done = 0;
  for (std::size_t i = 0; i < arena.vertices(); ++i) {
    const std::size_t v = arena.ascending()[player == Player::Min ? i : arena.vertices() - 1 - i];
    const Node own = node_at(v, player);
    result.bound = arena.rank(own);
    leads[v] = true;
    if (result.reply[own] == kNoNode) close_escape(after_pass(own));
    for (; done < result.lost.size(); ++done) {
      const Node lost = result.lost[done];
      if (leads[vertex_of(lost)]) win(after_pass(lost), lost);
      for (const Node from : reversed[lost]) win(from, lost);
    }
    if (mover_at(root) == player ? result.reply[root] != kNoNode : escapes[vertex_of(root)] == 0) {
      return result;
    }
  }
  // The opponent can go round a cycle for ever, so only the worst payoff is certain.
  result.lost.clear();
  return result;
}

Answer log_strategy(const Arena& arena, const Attractor& attractor, Player player,
                    StrategyLog& log) {
  std::vector<Answer> entry_at(arena.vertices(), kBarred);
  const auto answer_at = [&](Node own) { return entry_at[vertex_of(attractor.reply[own])]; };
  LogEntry entry;
  for (const Node lost : attractor.lost) {
    const bool leads = weaker(player, arena.rank(lost), attractor.bound) == attractor.bound;
    entry.place = {vertex_of(lost), lost};
    entry.answers.assign(1, leads ? kEnd : answer_at(after_pass(lost)));
    for (const Node next : arena.moves(lost)) entry.answers.push_back(answer_at(next));
    entry_at[vertex_of(lost)] = log.add(entry);
  }
  const Node root = arena.root();
  return mover_at(root) == player ? answer_at(root) : entry_at[vertex_of(root)];
}

}  // namespace gweiqi::engine
