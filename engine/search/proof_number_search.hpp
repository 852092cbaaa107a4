// One thread's win/loss search, which turns every state that it solves into a lemma.
//
// Two searches take turns, on growing allowances, and share their lemmas. Depth-first proof-number
// search gets most of the time: it finds small proofs, whose lemmas have few conditions and so
// apply widely. A plain dive gets the rest. It copes with games that are deep everywhere, and it
// needs no table to finish, so the whole ends however little memory there is.
#pragma once

#include <gweiqi/budget.hpp>

#include <functional>

#include "engine/search/lemma_table.hpp"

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
  ProofNumberSearch(Graph& graph, const Budget& budget, StrategyLog* log);

  /// Who wins from `place`, after the steps played, if Max needs `threshold`. `go_on` is called
  /// often, and if it returns false the result is null. Throws LimitReached, after which the search
  /// must not be used.
  LemmaPtr decide(Place place, Rank threshold, const std::function<bool()>& go_on);

  /// Takes a step for good. Both places must have their numbers.
  void play(Place from, Place to);

  /// From now on, adds what it learns to `shared`, unless that is null.
  void report_to(SharedLemmas* shared) { shared_ = shared; }
  void hear(SharedLemmas shared);
  Line line() const;
  /// Makes the states on these lines less attractive, since other searches are there.
  void avoid(std::vector<Line> lines) { avoided_ = std::move(lines); }

  std::uint64_t states() const { return meter_.spent(); }

 private:
  struct Child {
    enum Kind : std::uint8_t { Open, Refuted, Barred, Mirror };

    Place place;
    Kind kind = Open;
    std::optional<Stamp> stamp;
    bool estimated = false;
    Estimate estimate;
    std::uint64_t key = 0;
    LemmaPtr refutation;
  };
  struct Frame {
    Place place;
    Rank rank;
    bool recorded;           // Whether the step here added a bar.
    SymmetrySet symmetries;  // Those that fix the history.
    Estimate limit;
    std::size_t first;     // Its children, in the graph's order, are those from here on.
    std::size_t unsolved;  // None before this one is open.
    std::uint64_t effort_before;
    std::size_t chosen = 0;
  };

  LemmaPtr run(Place root, bool dive, std::uint64_t allowance, const std::function<bool()>& go_on);
  LemmaPtr push(Place place, bool recorded, Estimate limit, std::optional<Stamp> stamp = {});
  void pop();
  const Lemma* look_at(Child& child, const Frame& frame);
  std::optional<Estimate> choose(Frame& frame, bool dive, Estimate& child_limit);
  bool is_avoided(const Child& child) const;

  LemmaPtr learn_win(const Frame& frame, const Lemma& reply);
  LemmaPtr learn_loss(const Frame& frame);
  void require(Node from, const Lemma& later);
  LemmaPtr keep(const Result& result);

  bool adds_bar(Node from, Node to) const;
  void flip(Node node);
  bool leads(const Frame& frame) const {
    return winner_of(frame.rank, threshold_) == mover_at(frame.place.node);
  }
  const Lemma* find(Place place, SymmetrySet before, std::optional<Stamp> stamp = {});
  std::uint64_t key(Place place, bool adds_bar) const;

  Graph& graph_;
  bool has_hints_;
  Budget budget_;
  Meter meter_;
  StrategyLog* log_;
  LemmaTable lemmas_;
  Estimates estimates_;
  Conditions conditions_;
  History history_;
  std::uint64_t history_key_ = 0;  // Its length if the graph has hints, and otherwise its hash.
  SymmetrySet symmetries_;         // Those that fix the steps played.
  SharedLemmas* shared_ = nullptr;
  std::vector<Line> avoided_;

  Rank threshold_ = 0;
  bool abandoned_ = false;
  std::uint64_t effort_ = 0;  // Roughly, words read: a clock that repeats from run to run.
  std::uint64_t next_poll_;
  std::vector<Frame> stack_;
  std::vector<Child> children_;
  std::vector<Place> moves_;
  LogEntry entry_;
};

}  // namespace gweiqi::engine
