#pragma once

#include "engine/search/lemma.hpp"

namespace gweiqi::engine {

/// The lemmas of each node, within a memory limit.
class LemmaTable {
 public:
  explicit LemmaTable(std::size_t memory) : memory_(memory) {}

  /// What a lemma must fit.
  struct Query {
    const History& history;
    SymmetrySet symmetries;  ///< Those that fix it.
    Rank threshold;
  };

  /// A lemma that decides the node, or null. Adds its cost, in words read, to `effort`.
  const Lemma* find(Node node, const Query& query, std::uint64_t& effort) {
    const std::uint32_t list = node < list_of_.size() ? list_of_[node] : 0;
    return list == 0 ? nullptr : find_in(lists_[list], query, effort);
  }
  void prefetch(Node node) const {
    if (node < list_of_.size()) __builtin_prefetch(&list_of_[node]);
  }
  void add(LemmaPtr lemma);

 private:
  /// As with the watched literals of a SAT solver, the word of conditions that failed last is kept
  /// at hand, and mostly fails again. With 64 bars or fewer it is the whole lemma.
  struct Entry {
    std::uint64_t matters = 0;
    std::uint64_t present = 0;  // Among the bars that matter; the others must be absent.
    std::uint32_t word = 0;
    std::uint32_t last_used = 0;
    LemmaPtr lemma;

    /// Whether all of the lemma's conditions hold. If not, one that fails is watched from now on.
    bool holds(const History& history, std::uint64_t& effort);
  };
  using List = std::vector<Entry>;  // Lemmas that serve drift to the back.

  const Lemma* find_in(List& list, const Query& query, std::uint64_t& effort);
  void evict();

  std::vector<std::uint32_t> list_of_;  // By node; 0 for none.
  std::vector<List> lists_{1};
  std::size_t memory_;
  std::size_t held_ = 0;
  std::size_t entries_ = 0;
  std::size_t evict_at_ = memory_;
  std::uint32_t clock_ = 0;  // The lemmas ever added.
};

}  // namespace gweiqi::engine
