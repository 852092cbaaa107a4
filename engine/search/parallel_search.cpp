#include "engine/search/parallel_search.hpp"

#include <system_error>
#include <thread>

namespace gweiqi::oracle {

Team::Team(const Arena& arena, const Budget& budget, Proof* proof, unsigned jobs, Rank low,
           Rank high)
    : root_(arena.root()),
      inbox_memory_(jobs == 1 ? 0 : budget.memory / jobs / 8),
      max_{low},
      min_{high} {
  Budget share = budget;
  share.memory = budget.memory / jobs - inbox_memory_;
  share.work = budget.work / jobs;
  members_.reserve(jobs);
  for (unsigned job = 0; job < jobs; ++job) {
    Member& member = members_.emplace_back(Member{Prover(arena, share, proof)});
    if (jobs > 1) member.prover.report_to(&member.outbox);
  }
}

void Team::solve(const Progress& progress) {
  const auto guarded = [&](std::size_t index) {
    try {
      work(index, index == 0 ? progress : nullptr);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    helpers.reserve(members_.size() - 1);
    try {
      for (std::size_t index = 1; index < members_.size(); ++index) {
        helpers.emplace_back(guarded, index);
      }
    } catch (const std::system_error&) {
      // The system has no more threads. Any one member can finish the work.
    }
    guarded(0);
  }
  if (failure_) std::rethrow_exception(failure_);
  exchange(members_[0]);
  prover().report_to(nullptr);
}

void Team::work(std::size_t index, const Progress& progress) {
  Member& member = members_[index];
  Rank threshold = 0;
  const std::function<bool()> go_on = [&] {
    exchange(member);
    std::unique_lock lock(mutex_);
    const Rank low = max_.bound;
    const Rank high = min_.bound;
    const bool failed = failure_ != nullptr;
    std::uint64_t states = 0;
    for (const Member& each : members_) states += each.states;
    lock.unlock();
    if (progress) progress(low, high, states);
    return !failed && low < threshold && threshold <= high;
  };
  while (const std::optional<Rank> next = next_threshold()) {
    threshold = *next;
    if (const LemmaPtr lemma = member.prover.decide(root_, threshold, go_on)) settle(lemma);
    exchange(member);
  }
}

/// The middle of the open thresholds.
std::optional<Rank> Team::next_threshold() {
  const std::scoped_lock lock(mutex_);
  if (failure_ || max_.bound >= min_.bound) return std::nullopt;
  return max_.bound + (min_.bound - max_.bound + 1) / 2;
}

/// A lemma may secure more than was asked. It ignores a pending pass, which the first bounds allow
/// for, so it is never taken beyond them.
void Team::settle(const LemmaPtr& lemma) {
  const std::scoped_lock lock(mutex_);
  const Rank bound = std::clamp(lemma->bound, max_.bound, min_.bound);
  Claim& claim = lemma->winner == Player::Max ? max_ : min_;
  if (bound != claim.bound) claim = {bound, lemma};
}

/// What does not fit is dropped: the member can find it out for itself.
void Team::post(const News& news, Member& to) const {
  for (const LemmaPtr& lemma : news.lemmas) {
    if (to.inbox_bytes > inbox_memory_) return;
    to.inbox.lemmas.push_back(lemma);
    to.inbox_bytes += lemma->bytes();
  }
  for (const auto& estimate : news.estimates) {
    if (to.inbox_bytes > inbox_memory_) return;
    to.inbox.estimates.push_back(estimate);
    to.inbox_bytes += sizeof estimate;
  }
}

void Team::exchange(Member& member) {
  News received;
  std::vector<Line> lines;
  {
    const std::scoped_lock lock(mutex_);
    for (Member& other : members_) {
      if (&other == &member) continue;
      post(member.outbox, other);
      lines.push_back(other.line);
    }
    std::swap(received, member.inbox);
    member.inbox_bytes = 0;
    member.states = member.prover.states();
    if (!lines.empty()) member.line = member.prover.line();
  }
  member.outbox = {};
  member.prover.hear(std::move(received));
  member.prover.avoid(std::move(lines));
}

}  // namespace gweiqi::oracle
