// Strategies as the engine records them for a certificate.
#pragma once

#include <mutex>

#include "engine/search/attractor.hpp"

namespace gweiqi::engine {

/// How the winner meets one of the loser's steps: the number of the entry to go to, or one of
/// these.
using Answer = std::uint32_t;
inline constexpr Answer kBarred = ~Answer{0};  ///< Superko forbids the step.
inline constexpr Answer kEnd = kBarred - 1;    ///< Pass, and so end the play.

/// Lost nodes, each with an answer to its pass and then to each of its moves. An entry refers only
/// to earlier ones. Threads may add entries at the same time.
class StrategyLog {
 public:
  explicit StrategyLog(std::size_t memory) : memory_(memory) {}

  /// Throws LimitReached when the memory is used up: nothing here can be evicted.
  Answer add(Node node, std::span<const Answer> answers);
  /// Adds an attractor's strategy, and returns the answer at the root.
  Answer add(const Arena& arena, const Attractor& attractor, Player player);

  std::size_t size() const { return begin_.size() - 1; }
  Node node(Answer entry) const { return words_[begin_[entry]]; }
  std::span<const Answer> answers(Answer entry) const {
    return {words_.data() + begin_[entry] + 1, words_.data() + begin_[entry + 1]};
  }

 private:
  Answer append(Node node, std::span<const Answer> answers);

  std::size_t memory_;
  std::mutex mutex_;
  std::vector<std::size_t> begin_ = {0};
  std::vector<std::uint32_t> words_;
};

}  // namespace gweiqi::engine
