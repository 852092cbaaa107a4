#include "engine/search/strategy_log.hpp"

#include <gweiqi/error.hpp>

namespace gweiqi::engine {

Answer StrategyLog::add(Node node, std::span<const Answer> answers) {
  const std::scoped_lock lock(mutex_);
  if (words_.size() * sizeof(Answer) + size() * sizeof(std::size_t) > memory_ || size() == kEnd) {
    throw LimitReached("the memory limit of " + std::to_string(memory_ >> 20) +
                       " MiB for the certificate");
  }
  return append(node, answers);
}

Answer StrategyLog::append(Node node, std::span<const Answer> answers) {
  words_.push_back(node);
  words_.insert(words_.end(), answers.begin(), answers.end());
  begin_.push_back(words_.size());
  return static_cast<Answer>(size() - 1);
}

Answer StrategyLog::add(const Arena& arena, const Attractor& attractor, Player player) {
  std::vector<Answer> entry(arena.vertices(), kBarred);
  const auto answer_at = [&](Node own) { return entry[vertex_of(attractor.reply[own])]; };
  std::vector<Answer> answers;
  for (const Node lost : attractor.lost) {
    const bool leads = weaker(player, arena.rank(lost), attractor.bound) == attractor.bound;
    answers.assign(1, leads ? kEnd : answer_at(after_pass(lost)));
    for (const Node next : arena.moves(lost)) answers.push_back(answer_at(next));
    entry[vertex_of(lost)] = append(lost, answers);
  }
  const Node root = arena.root();
  return mover_at(root) == player ? answer_at(root) : entry[vertex_of(root)];
}

}  // namespace gweiqi::engine
