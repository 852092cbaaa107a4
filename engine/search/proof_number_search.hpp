// One thread's win/loss search, which turns every state that it solves into a lemma.
//
// Two searches take turns, on growing allowances, and share their lemmas. Depth-first proof-number
// search gets most of the time: it finds small proofs, whose lemmas have few conditions and so
// apply widely. A plain dive gets the rest. It copes with games that are deep everywhere, and it
// needs no table to finish, so the whole ends however little memory there is.
#pragma once

#include <gweiqi/budget.hpp>

#include <functional>

#include "engine/search/estimates.hpp"
#include "engine/search/lemma.hpp"

namespace gweiqi::engine {

/// What one search can tell another.
struct SharedLemmas {
  std::vector<LemmaPtr> lemmas;
  std::vector<std::pair<std::uint64_t, Estimate>> estimates;  ///< Only those that cost much.
};

/// The keys of the states that a search is working under, from the root's child down.
using Line = std::vector<std::uint64_t>;

class ProofNumberSearch {
 public:
  /// `log` may be null.
  ProofNumberSearch(const Arena& arena, const Budget& budget, StrategyLog* log);

  /// Who wins from `node`, after the steps played, if Max needs `threshold`. `go_on` is called
  /// often, and if it returns false the result is null. Throws LimitReached, after which the search
  /// must not be used.
  LemmaPtr decide(Node node, Rank threshold, const std::function<bool()>& go_on);
  /// Takes a step for good.
  void play(Node from, Node to) { enter(from, to); }

  /// From now on, adds what it learns to `shared`, unless that is null.
  void report_to(SharedLemmas* shared) { shared_ = shared; }
  void hear(SharedLemmas shared);
  Line line() const;
  /// Makes the states on these lines less attractive, since other searches are there.
  void avoid(std::vector<Line> lines) { avoided_ = std::move(lines); }

  std::uint64_t states() const { return meter_.spent(); }

 private:
  struct Child {
    Node node;
    Estimate estimate;
    std::uint64_t key;
    LemmaPtr refutation;  // Set once the step is known to lose.
  };
  struct Frame {
    Node node;
    bool recorded;  // Whether the step here added a bar.
    Estimate limit;
    std::size_t first;     // Its children, in the arena's order, are those from here on.
    std::size_t unsolved;  // All before this one are refuted.
    std::uint64_t effort_before;
    std::size_t chosen = 0;
  };

  LemmaPtr run(Node root, bool dive, std::uint64_t allowance, const std::function<bool()>& go_on);
  LemmaPtr push(Node node, bool recorded, Estimate limit);
  void pop();
  std::optional<Estimate> choose(Frame& frame, bool dive, Estimate& child_limit);
  bool is_avoided(const Child& child) const;
  Estimate first_estimate(Node node) const;
  LemmaPtr learn_win(Node node, const Lemma& reply);
  LemmaPtr learn_loss(const Frame& frame);
  void require(Node from, const Lemma& later);
  LemmaPtr keep(Lemma lemma);

  bool enter(Node from, Node to);
  void flip(Node node);
  bool leads(Node node) const { return winner_of(arena_.rank(node), threshold_) == mover_at(node); }
  LemmaPtr find(Node node) { return lemmas_.find(node, history_, threshold_, effort_); }
  std::uint64_t key(Node node) const;

  const Arena& arena_;
  Budget budget_;
  Meter meter_;
  StrategyLog* log_;
  LemmaTable lemmas_;
  Estimates estimates_;
  Conditions conditions_;
  History history_;
  std::uint64_t history_key_ = 0;
  SharedLemmas* shared_ = nullptr;
  std::vector<Line> avoided_;

  Rank threshold_ = 0;
  bool abandoned_ = false;
  std::uint64_t effort_ = 0;  // Roughly, words read: a clock that repeats from run to run.
  std::uint64_t next_poll_;
  std::vector<Frame> stack_;
  std::vector<Child> children_;
  std::vector<Answer> answers_;
};

}  // namespace gweiqi::engine
