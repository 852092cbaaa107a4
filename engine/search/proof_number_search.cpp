#include "engine/search/proof_number_search.hpp"

#include <limits>

namespace gweiqi::engine {
namespace {

constexpr float kUnlimited = std::numeric_limits<float>::infinity();
constexpr float kLargestEstimate = 1e30F;
/// How far a child may overtake its best sibling before the search switches.
constexpr float kSlack = 1.3F;
/// How much dearer a child looks while another search is under it.
constexpr float kCrowding = 3;
constexpr float kAboveRounding = 1.001F;

constexpr std::uint64_t kEffortOfAnEdge = 32;
constexpr std::uint64_t kEffortBetweenPolls = 1 << 16;
constexpr std::uint64_t kEffortWorthReporting = 1 << 12;
constexpr std::size_t kLongestLine = 256;
constexpr std::uint64_t kFirstAllowance = 1 << 14;
constexpr std::uint64_t kDiveShare = 16;
/// How many of a node's moves are looked at where all would cost quadratic time.
constexpr std::size_t kSample = 32;

}  // namespace

ProofNumberSearch::ProofNumberSearch(const Arena& arena, const Budget& budget, StrategyLog* log)
    : arena_(arena),
      budget_(budget),
      meter_(budget),
      log_(log),
      lemmas_(arena.nodes(), budget.memory / 2),
      estimates_(budget.memory / 2),
      conditions_(arena.bars()),
      history_(arena.bars()),
      next_poll_(kEffortBetweenPolls) {}

LemmaPtr ProofNumberSearch::decide(Node node, Rank threshold, const std::function<bool()>& go_on) {
  threshold_ = threshold;
  abandoned_ = false;
  for (std::uint64_t allowance = kFirstAllowance; !abandoned_; allowance *= 2) {
    if (LemmaPtr lemma = run(node, false, allowance, go_on)) return lemma;
    if (LemmaPtr lemma = run(node, true, allowance / kDiveShare, go_on)) return lemma;
  }
  return nullptr;
}

void ProofNumberSearch::hear(SharedLemmas shared) {
  for (LemmaPtr& lemma : shared.lemmas) lemmas_.add(std::move(lemma));
  for (const auto& [state, estimate] : shared.estimates) estimates_.store(state, estimate);
}

Line ProofNumberSearch::line() const {
  Line keys;
  for (std::size_t depth = 1; depth < std::min(stack_.size(), kLongestLine); ++depth) {
    keys.push_back(children_[stack_[depth - 1].chosen].key);
  }
  return keys;
}

LemmaPtr ProofNumberSearch::run(Node root, bool dive, std::uint64_t allowance,
                                const std::function<bool()>& go_on) {
  const std::uint64_t end = effort_ + allowance;
  LemmaPtr solved = push(root, false, {kUnlimited, kUnlimited});  // About the top frame.
  while (!solved || stack_.size() > 1) {
    if (effort_ >= next_poll_) {
      next_poll_ = effort_ + kEffortBetweenPolls;
      budget_.check();
      abandoned_ = !go_on();
    }
    if (solved) {
      pop();
      if (solved->mover_wins()) {
        children_[stack_.back().chosen].refutation = std::exchange(solved, nullptr);
      } else {
        solved = learn_win(stack_.back().node, *solved);
      }
      continue;
    }
    if (effort_ >= end || abandoned_) break;

    Frame& frame = stack_.back();
    Estimate limit;
    const std::optional<Estimate> estimate = choose(frame, dive, limit);
    if (!estimate) {
      solved = learn_loss(frame);
    } else if (estimate->win >= frame.limit.win || estimate->lose >= frame.limit.lose) {
      estimates_.store(key(frame.node), *estimate);
      if (shared_ != nullptr && effort_ - frame.effort_before >= kEffortWorthReporting) {
        shared_->estimates.emplace_back(key(frame.node), *estimate);
      }
      pop();
      children_[stack_.back().chosen].estimate = *estimate;
    } else {
      const Node next = children_[frame.chosen].node;
      solved = push(next, enter(frame.node, next), limit);
    }
  }
  while (!stack_.empty()) pop();
  return solved;
}

/// Opens a frame, and returns a lemma if one decides the node or one of its steps wins.
LemmaPtr ProofNumberSearch::push(Node node, bool recorded, Estimate limit) {
  meter_.spend();
  const std::size_t first = children_.size();
  stack_.push_back({node, recorded, limit, first, first, effort_});
  if (LemmaPtr known = find(node)) return known;

  const auto wins = [&](Node next) {
    const bool added = enter(node, next);
    children_.push_back({next, {}, key(next), find(next)});
    estimates_.prefetch(children_.back().key);
    if (added) flip(next);
    return children_.back().refutation && !children_.back().refutation->mover_wins();
  };
  effort_ += kEffortOfAnEdge * (1 + arena_.moves(node).size());
  if ((leads(node) && wins(after_pass(node))) ||
      std::ranges::any_of(arena_.moves(node), [&](Node next) {
        return !history_.has(arena_.bar(next)) && wins(next);
      })) {
    return learn_win(node, *children_.back().refutation);
  }
  for (Child& child : std::span(children_).subspan(first)) {
    if (child.refutation) continue;
    const Estimate* known = estimates_.find(child.key);
    child.estimate = known != nullptr ? *known : first_estimate(child.node);
  }
  return nullptr;
}

void ProofNumberSearch::pop() {
  if (stack_.back().recorded) flip(stack_.back().node);
  children_.resize(stack_.back().first);
  stack_.pop_back();
}

/// Picks the most promising child and its limits. Returns the frame's own estimate, or nothing if
/// every child is refuted.
std::optional<Estimate> ProofNumberSearch::choose(Frame& frame, bool dive, Estimate& child_limit) {
  while (frame.unsolved < children_.size() && children_[frame.unsolved].refutation) {
    ++frame.unsolved;
  }
  if (frame.unsolved == children_.size()) return std::nullopt;

  const std::size_t end =
      dive ? std::min(children_.size(), frame.unsolved + kSample) : children_.size();
  effort_ += end - frame.unsolved;
  Estimate own{kUnlimited, 0};
  float best = kUnlimited;
  float second_best = kUnlimited;
  for (std::size_t i = frame.unsolved; i < end; ++i) {
    if (children_[i].refutation) continue;
    const Estimate child = children_[i].estimate;
    own.lose += child.win;
    own.win = std::min(own.win, child.lose);
    float cost = child.lose;
    if (is_avoided(children_[i])) {
      // Never past the frame's limit, where a sibling that is no use could be chosen for ever.
      cost = std::max(cost, std::min(cost * kCrowding, frame.limit.win / kAboveRounding));
    }
    second_best = std::min(second_best, std::max(best, cost));
    if (cost < best) frame.chosen = i;
    best = std::min(best, cost);
  }
  own.lose = std::min(own.lose, kLargestEstimate);

  const float share = children_[frame.chosen].estimate.win;
  child_limit = {std::max(frame.limit.lose - own.lose + share, share * kAboveRounding),
                 dive ? kUnlimited : std::min(frame.limit.win, second_best * kSlack + 1)};
  return own;
}

/// Requires a child of the top frame.
bool ProofNumberSearch::is_avoided(const Child& child) const {
  const std::size_t depth = stack_.size() - 1;
  for (const Line& line : avoided_) {
    if (depth < line.size() && line[depth] == child.key) return true;
  }
  return false;
}

/// One good step shows a win, and a loss takes an answer to every step.
Estimate ProofNumberSearch::first_estimate(Node node) const {
  const std::span<const Node> moves = arena_.moves(node);
  std::size_t steps = moves.size();
  for (const Node next : moves.first(std::min(moves.size(), kSample))) {
    steps -= history_.has(arena_.bar(next)) ? 1 : 0;
  }
  return {1, static_cast<float>(steps + (leads(node) ? 1 : 0))};
}

LemmaPtr ProofNumberSearch::learn_win(Node node, const Lemma& reply) {
  Lemma lemma{node, reply.winner, reply.bound, reply.node, reply.proof};
  require(node, reply);
  if (reply.node == after_pass(node)) {
    lemma.bound = weaker(lemma.winner, lemma.bound, arena_.rank(node));  // The loser may pass too.
  } else if (arena_.level(reply.node) == arena_.level(node)) {
    conditions_.require_absent(arena_.bar(reply.node));
  }
  return keep(std::move(lemma));
}

LemmaPtr ProofNumberSearch::learn_loss(const Frame& frame) {
  const Node node = frame.node;
  Lemma lemma{node, opponent(mover_at(node))};
  answers_.clear();
  const auto answer_with = [&](const Lemma& refutation) {
    lemma.bound = weaker(lemma.winner, lemma.bound, refutation.bound);
    require(node, refutation);
    answers_.push_back(refutation.proof);
  };

  const Child* child = children_.data() + frame.first;
  if (leads(node)) {
    lemma.bound = child->refutation->bound;
    answer_with(*(child++)->refutation);
  } else {
    lemma.bound = arena_.rank(node);
    answers_.push_back(kEnd);
  }
  for (const Node next : arena_.moves(node)) {
    if (!history_.has(arena_.bar(next))) {
      answer_with(*(child++)->refutation);
    } else if (const LemmaPtr known = find(next); known && known->mover_wins()) {
      answer_with(*known);  // The move would lose anyway, so its bar need not be a condition.
    } else {
      conditions_.require_present(arena_.bar(next));
      answers_.push_back(kBarred);
    }
  }
  if (log_ != nullptr) lemma.proof = log_->add(node, answers_);
  return keep(std::move(lemma));
}

/// On a lower level the step's own bar is the only one, whatever came before.
void ProofNumberSearch::require(Node from, const Lemma& later) {
  if (arena_.level(later.node) != arena_.level(from)) return;
  effort_ += 4 * later.conditions.size();
  conditions_.require(later, arena_.records(from, later.node)
                                 ? std::optional(arena_.bar(later.node))
                                 : std::nullopt);
}

LemmaPtr ProofNumberSearch::keep(Lemma lemma) {
  lemma.conditions = conditions_.take();
  auto kept = std::make_shared<const Lemma>(std::move(lemma));
  lemmas_.add(kept);
  if (shared_ != nullptr) shared_->lemmas.push_back(kept);
  return kept;
}

/// Returns whether the step added a bar: a situational pass may record one that is there already.
bool ProofNumberSearch::enter(Node from, Node to) {
  if (!arena_.records(from, to) || history_.has(arena_.bar(to))) return false;
  flip(to);
  return true;
}

void ProofNumberSearch::flip(Node node) {
  history_.flip(arena_.bar(node));
  history_key_ ^= scramble(arena_.bar(node));
}

std::uint64_t ProofNumberSearch::key(Node node) const {
  return history_key_ ^ scramble((std::uint64_t{threshold_} << 32) + node);
}

}  // namespace gweiqi::engine
