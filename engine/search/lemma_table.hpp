#pragma once

#include <memory>

#include "engine/search/sieve.hpp"

namespace gweiqi::engine {

/// The lemmas of each node, within a memory limit.
class LemmaTable {
 public:
  /// `few_bars` says that a sieve sees all of them.
  LemmaTable(std::size_t memory, bool few_bars) : few_bars_(few_bars), memory_(memory) {}

  /// What a lemma must fit.
  struct Query {
    const History& history;
    SymmetrySet symmetries;  ///< Those that fix it.
    Rank threshold;
    std::optional<Stamp> stamp;  ///< The lemmas before it may be passed over.
  };

  /// A lemma that decides the node, or null. Adds its cost, in words read, to `effort`.
  const Lemma* find(Node node, const Query& query, std::uint64_t& effort) {
    const std::uint32_t list = node < list_of_.size() ? list_of_[node] : 0;
    return list == 0 ? nullptr : find_in(lists_[list], query, effort);
  }
  Stamp stamp(Node node) const { return node < list_of_.size() ? lists_[list_of_[node]].added : 0; }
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

    /// Whether the lemma decides the query. If a condition fails, it is watched from now on.
    bool serves(const Query& query, std::uint64_t& effort);
  };
  struct List {
    std::vector<Entry> entries;    // Without a sieve, lemmas that serve drift to the back.
    std::unique_ptr<Sieve> sieve;  // Only where the bars are few and the lemmas many.
    Stamp added = 0;
  };

  const Lemma* find_in(List& list, const Query& query, std::uint64_t& effort);
  void shorten(List& list);
  void rebuild_sieve(List& list);
  void evict();

  std::vector<std::uint32_t> list_of_;  // By node; 0 for none.
  std::vector<List> lists_ = std::vector<List>(1);
  bool few_bars_;
  std::size_t memory_;
  std::size_t held_ = 0;
  std::size_t entries_ = 0;
  std::size_t evict_at_ = memory_;
  std::uint32_t clock_ = 0;  // The lemmas ever added.
};

}  // namespace gweiqi::engine
