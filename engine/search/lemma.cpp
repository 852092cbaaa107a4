#include "engine/search/lemma.hpp"

#include <algorithm>
#include <cassert>

namespace gweiqi::engine {
namespace {

/// Beyond this, reading a node's list costs more than the lemmas at its front save.
constexpr std::size_t kLongestList = 1024;

}  // namespace

std::size_t Lemma::bytes() const {
  constexpr std::size_t kOverhead = 144;  // Two allocations, and an entry in a half-full list.
  return sizeof(Lemma) + kOverhead + conditions.size() * sizeof(Condition);
}

void Conditions::add(const Condition& condition) {
  if (condition.matters == 0) return;
  std::uint32_t& slot = slot_[condition.word];
  if (slot == 0) {
    gathered_.push_back(condition);
    slot = static_cast<std::uint32_t>(gathered_.size());
    return;
  }
  Condition& known = gathered_[slot - 1];
  assert((known.matters & condition.matters & (known.present ^ condition.present)) == 0);
  known.matters |= condition.matters;
  known.present |= condition.present;
}

void Conditions::require(const Lemma& later, std::optional<Bar> recorded) {
  for (Condition condition : later.conditions) {
    if (recorded && *recorded / 64 == condition.word) {
      const std::uint64_t bit = History::bit(*recorded);
      assert((condition.matters & bit) == (condition.present & bit));
      condition.matters &= ~bit;
      condition.present &= ~bit;
    }
    add(condition);
  }
}

std::vector<Condition> Conditions::take() {
  for (const Condition& condition : gathered_) slot_[condition.word] = 0;
  std::vector<Condition> result = gathered_;
  gathered_.clear();
  return result;
}

LemmaPtr LemmaTable::find(Node node, const History& history, Rank threshold,
                          std::uint64_t& effort) {
  std::vector<Entry>& list = lists_[node];
  for (auto entry = list.rbegin(); entry != list.rend(); ++entry) {
    if (!entry->watched.holds(history)) [[likely]]
      continue;
    const Lemma& lemma = *entry->lemma;
    if (winner_of(lemma.bound, threshold) != lemma.winner) continue;
    const auto failed = std::ranges::find_if(
        lemma.conditions, [&](const Condition& condition) { return !condition.holds(history); });
    effort += failed - lemma.conditions.begin();
    if (failed != lemma.conditions.end()) {
      entry->watched = *failed;
      continue;
    }
    const auto passed_over = entry - list.rbegin();
    effort += passed_over;
    entry->last_used = clock_;
    const auto promoted = list.rbegin() + passed_over / 4;
    std::iter_swap(entry, promoted);
    return promoted->lemma;
  }
  effort += list.size();
  return nullptr;
}

void LemmaTable::add(LemmaPtr lemma) {
  std::vector<Entry>& list = lists_[lemma->node];
  if (list.empty()) occupied_.push_back(lemma->node);
  if (list.size() == kLongestList) {
    const auto kept = list.begin() + kLongestList / 4;
    std::for_each(list.begin(), kept, [&](const Entry& old) { held_ -= old.lemma->bytes(); });
    list.erase(list.begin(), kept);
  }
  held_ += lemma->bytes();
  clock_ += lemma->bytes();
  list.push_back({{}, clock_, std::move(lemma)});
  if (held_ > memory_) evict();
}

// Drops the lemmas that have been idle longest, until a quarter of the memory is free.
void LemmaTable::evict() {
  for (std::uint64_t idle = memory_ / 2; held_ > memory_ - memory_ / 4; idle /= 4) {
    std::erase_if(occupied_, [&](Node node) {
      std::erase_if(lists_[node], [&](const Entry& entry) {
        if (clock_ - entry.last_used < idle) return false;
        held_ -= entry.lemma->bytes();
        return true;
      });
      lists_[node].shrink_to_fit();
      return lists_[node].empty();
    });
  }
}

}  // namespace gweiqi::engine
