// Lemmas: what one solved state says about every history that resembles its own.
//
// A lemma about a node names a winner, the bars that must be absent (the moves of the winner's
// strategy) and the bars that must be present (the loser's moves to which it has no answer). Under
// any history that meets both conditions the same strategy is legal and complete: other bars can
// only take moves from the loser, and every move that was open has an answer. Nothing in this
// depends on the ko rule, which only says what a bar is and which steps record one. A lemma is
// built from finished lemmas alone, so none rests on itself, and none rests on a hash.
#pragma once

#include <memory>

#include "engine/search/strategy_log.hpp"

namespace gweiqi::engine {

/// A set of bars, 64 to a word.
class History {
 public:
  explicit History(std::size_t bars) : words_(bars / 64 + 1) {}

  static std::uint64_t bit(Bar bar) { return std::uint64_t{1} << (bar % 64); }
  bool has(Bar bar) const { return (words_[bar / 64] & bit(bar)) != 0; }
  void flip(Bar bar) { words_[bar / 64] ^= bit(bar); }
  std::uint64_t word(std::size_t index) const { return words_[index]; }

 private:
  std::vector<std::uint64_t> words_;
};

/// What a lemma asks of one word of the history.
struct Condition {
  std::uint64_t matters = 0;
  std::uint64_t present = 0;  ///< Among the bars that matter; the others must be absent.
  std::uint32_t word = 0;

  bool holds(const History& history) const { return (history.word(word) & matters) == present; }
};

struct Lemma {
  Node node;
  Player winner;
  Rank bound;                         ///< What the winner secures.
  Node reply = kNoNode;               ///< Where the winner goes, if the winner is to move.
  Answer proof = kBarred;             ///< The entry for this node if it is lost, or for the reply.
  std::vector<Condition> conditions;  ///< At most one a word, and only on the node's own level.

  bool mover_wins() const { return reply != kNoNode; }
  std::size_t bytes() const;
};

/// Lemmas never change, so the search stack and other threads may hold one that a table evicts.
using LemmaPtr = std::shared_ptr<const Lemma>;

/// Gathers the conditions of one lemma, in time linear in those that it is given.
class Conditions {
 public:
  explicit Conditions(std::size_t bars) : slot_(bars / 64 + 1) {}

  void require_absent(Bar bar) { add({History::bit(bar), 0, bar / 64}); }
  void require_present(Bar bar) { add({History::bit(bar), History::bit(bar), bar / 64}); }
  /// Requires what makes `later` hold after a step, which may record a bar.
  /// `later` must not need that bar to be absent.
  void require(const Lemma& later, std::optional<Bar> recorded);
  /// The conditions so far, leaving none.
  std::vector<Condition> take();

 private:
  void add(const Condition& condition);

  std::vector<Condition> gathered_;
  std::vector<std::uint32_t> slot_;  // By word: its place in gathered_, from 1.
};

/// The lemmas of each node, within a memory limit.
class LemmaTable {
 public:
  LemmaTable(std::size_t nodes, std::size_t memory) : lists_(nodes), memory_(memory) {}

  /// A lemma that decides the node under this history and threshold, or null. Adds its cost, in
  /// words read, to `effort`.
  LemmaPtr find(Node node, const History& history, Rank threshold, std::uint64_t& effort);
  void add(LemmaPtr lemma);

 private:
  /// As with the watched literals of a SAT solver, the condition that failed last is kept at hand,
  /// and mostly fails again. With 64 bars or fewer it is the whole lemma.
  struct Entry {
    Condition watched;
    std::uint64_t last_used;
    LemmaPtr lemma;
  };
  void evict();

  std::vector<std::vector<Entry>> lists_;  // By node. Lemmas that serve drift to the back.
  std::vector<Node> occupied_;
  std::size_t memory_;
  std::size_t held_ = 0;
  std::uint64_t clock_ = 0;  // The bytes ever added.
};

}  // namespace gweiqi::engine
