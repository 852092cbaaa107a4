// Narrows the bounds on the value to a point, by win/loss questions, on one thread or several.
//
// Each thread has a prover with tables of its own, and all work on the same question. Every tenth
// of a millisecond or so a thread posts its new lemmas, its dearer estimates and the line that it
// is on. So the threads grow one proof between them, and take a lock only at those times.
#pragma once

#include <exception>

#include "engine/search/proof_number_search.hpp"

namespace gweiqi::oracle {

/// A bound that one player secures.
struct Claim {
  Rank bound;
  LemmaPtr lemma;  ///< About the root, if search found the bound.
};

class Team {
 public:
  /// Called on the thread that calls solve(), with the bounds and the states visited so far.
  using Progress = std::function<void(Rank, Rank, std::uint64_t)>;

  /// The value must lie in [low, high]. The threads share the budget's memory and work equally.
  Team(const Arena& arena, const Budget& budget, Proof* proof, unsigned jobs, Rank low, Rank high);

  /// Throws LimitReached, and then the claims are those established so far.
  void solve(const Progress& progress);

  const Claim& claim(Player player) const { return player == Player::Max ? max_ : min_; }
  /// After solve(), a prover that knows what the team has learnt, as far as its memory allows.
  Prover& prover() { return members_[0].prover; }

 private:
  struct Member {
    Prover prover;
    News outbox;  // Its own thread's; the mutex guards the rest.
    News inbox;
    Line line;
    std::size_t inbox_bytes = 0;
    std::uint64_t states = 0;
  };

  void work(std::size_t index, const Progress& progress);
  std::optional<Rank> next_threshold();
  void settle(const LemmaPtr& lemma);
  void post(const News& news, Member& to) const;
  void exchange(Member& member);

  Node root_;
  std::size_t inbox_memory_;
  std::vector<Member> members_;
  std::mutex mutex_;
  Claim max_;
  Claim min_;
  std::exception_ptr failure_;
};

}  // namespace gweiqi::oracle
