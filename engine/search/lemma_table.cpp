#include "engine/search/lemma_table.hpp"

#include <algorithm>

namespace gweiqi::engine {
namespace {

/// Beyond this, reading a node's list costs more than the lemmas at its front save.
constexpr std::size_t kLongestList = 1024;
constexpr std::size_t kLongestSievedList = 4096;
constexpr std::size_t kShortestSievedList = 64;

std::uint64_t bits_at(std::span<const BarWord> words, std::uint32_t index) {
  constexpr std::size_t kLookedAt = 4;
  for (const BarWord& word : words.first(std::min(words.size(), kLookedAt))) {
    if (word.index == index) return word.bits;
  }
  return 0;
}

}  // namespace

bool LemmaTable::Entry::serves(const Query& query, std::uint64_t& effort) {
  if (winner_of(lemma->bound, query.threshold) != lemma->winner ||
      (lemma->symmetries & ~query.symmetries) != 0)
    return false;
  const History& history = query.history;
  const auto watch = [&](std::uint32_t index, std::uint64_t absent, std::uint64_t needed) {
    word = index;
    matters = absent | needed;
    present = needed;
    return false;
  };
  for (const auto [bits, index] : lemma->present()) {
    if ((history.word(index) & bits) == bits) continue;
    return watch(index, bits_at(lemma->absent(), index), bits);
  }
  for (const Lemma* part = &*lemma; part != nullptr; part = part->base()) {
    effort += part->absent().size();
    for (const auto [bits, index] : part->absent()) {
      if ((history.word(index) & bits) == 0) continue;
      return watch(index, bits, bits_at(lemma->present(), index));
    }
  }
  return true;
}

const Lemma* LemmaTable::find_in(List& list, const Query& query, std::uint64_t& effort) {
  std::vector<Entry>& entries = list.entries;
  constexpr std::size_t kWorthSieving = 24;
  const std::size_t unseen =
      !list.sieve || !query.stamp
          ? entries.size()
          : std::min<std::size_t>(entries.size(), static_cast<Stamp>(list.added - *query.stamp));
  if (list.sieve && unseen >= kWorthSieving) {
    Entry* found = nullptr;
    list.sieve->find(query.history, entries.size() - unseen, effort, [&](std::size_t i) {
      if (entries[i].serves(query, effort)) found = &entries[i];
      return found != nullptr;
    });
    if (found == nullptr) return nullptr;
    found->last_used = clock_;
    return &*found->lemma;
  }
  for (auto entry = entries.rbegin(); entry != entries.rbegin() + unseen; ++entry) {
    if ((query.history.word(entry->word) & entry->matters) != entry->present) [[likely]]
      continue;
    if (!entry->serves(query, effort)) continue;
    const auto passed_over = entry - entries.rbegin();
    effort += passed_over;
    entry->last_used = clock_;
    const auto promoted = list.sieve ? entry : entries.rbegin() + passed_over / 4;
    std::iter_swap(entry, promoted);
    return &*promoted->lemma;
  }
  effort += unseen;
  return nullptr;
}

void LemmaTable::add(LemmaPtr lemma) {
  if (lemma->node >= list_of_.size()) list_of_.resize(lemma->node + 1);
  std::uint32_t& number = list_of_[lemma->node];
  if (number == 0) {
    number = lists_.size();
    lists_.emplace_back();
  }
  List& list = lists_[number];
  if (list.entries.size() == (few_bars_ ? kLongestSievedList : kLongestList)) shorten(list);
  held_ += lemma->bytes();
  ++entries_;
  ++list.added;
  list.entries.push_back({.last_used = ++clock_, .lemma = std::move(lemma)});
  if (list.sieve) {
    held_ -= list.sieve->bytes();
    list.sieve->add(*list.entries.back().lemma);
    held_ += list.sieve->bytes();
  } else {
    rebuild_sieve(list);
  }
  if (held_ + lists_.capacity() * sizeof(List) > evict_at_) evict();
}

/// Drops the quarter that serves least.
void LemmaTable::shorten(List& list) {
  std::vector<Entry>& entries = list.entries;
  if (list.sieve)
    std::ranges::stable_sort(entries, std::greater(),
                             [&](const Entry& entry) { return clock_ - entry.last_used; });
  const auto kept = entries.begin() + entries.size() / 4;
  std::for_each(entries.begin(), kept, [&](const Entry& old) { held_ -= old.lemma->bytes(); });
  entries_ -= entries.size() / 4;
  entries.erase(entries.begin(), kept);
  rebuild_sieve(list);
}

void LemmaTable::rebuild_sieve(List& list) {
  if (list.sieve) held_ -= list.sieve->bytes();
  list.sieve.reset();
  if (!few_bars_ || list.entries.size() < kShortestSievedList) return;
  list.sieve = std::make_unique<Sieve>();
  for (const Entry& entry : list.entries) list.sieve->add(*entry.lemma);
  held_ += list.sieve->bytes();
}

// Drops the lemmas that have been idle longest, until a quarter of the memory is free. A base stays
// for as long as a lemma shares it, since dropping it would free nothing.
void LemmaTable::evict() {
  const auto used = [&] { return held_ + lists_.capacity() * sizeof(List); };
  for (std::size_t idle = entries_ / 2; used() > memory_ - memory_ / 4; idle = idle * 2 / 3) {
    const std::size_t before = entries_;
    for (std::size_t number = lists_.size(); number-- > 1;) {
      List& list = lists_[number];
      const Node node = list.entries.front().lemma->node;
      entries_ -= std::erase_if(list.entries, [&](const Entry& entry) {
        if (clock_ - entry.last_used < idle || entry.lemma->is_a_base()) return false;
        held_ -= entry.lemma->bytes();
        return true;
      });
      list.entries.shrink_to_fit();
      rebuild_sieve(list);
      if (!list.entries.empty()) continue;
      std::swap(list, lists_.back());
      if (!list.entries.empty()) list_of_[list.entries.front().lemma->node] = number;
      list_of_[node] = 0;
      lists_.pop_back();
    }
    lists_.shrink_to_fit();
    if (idle == 0 && entries_ == before) break;
  }
  evict_at_ = std::max(memory_, used() + used() / 4);  // The search stack may hold the rest.
}

}  // namespace gweiqi::engine
