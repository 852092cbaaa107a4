#include "engine/search/lemma_table.hpp"

#include <algorithm>

namespace gweiqi::engine {
namespace {

/// Beyond this, reading a node's list costs more than the lemmas at its front save.
constexpr std::size_t kLongestList = 1024;

std::uint64_t bits_at(std::span<const BarWord> words, std::uint32_t index) {
  constexpr std::size_t kLookedAt = 4;
  for (const BarWord& word : words.first(std::min(words.size(), kLookedAt))) {
    if (word.index == index) return word.bits;
  }
  return 0;
}

}  // namespace

bool LemmaTable::Entry::holds(const History& history, std::uint64_t& effort) {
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
  for (auto entry = list.rbegin(); entry != list.rend(); ++entry) {
    if ((query.history.word(entry->word) & entry->matters) != entry->present) [[likely]]
      continue;
    const Lemma& lemma = *entry->lemma;
    if (winner_of(lemma.bound, query.threshold) != lemma.winner ||
        (lemma.symmetries & ~query.symmetries) != 0 || !entry->holds(query.history, effort)) {
      continue;
    }
    const auto passed_over = entry - list.rbegin();
    effort += passed_over;
    entry->last_used = clock_;
    std::iter_swap(entry, list.rbegin() + passed_over / 4);
    return &lemma;
  }
  effort += list.size();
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
  if (list.size() == kLongestList) {
    const auto kept = list.begin() + kLongestList / 4;
    std::for_each(list.begin(), kept, [&](const Entry& old) { held_ -= old.lemma->bytes(); });
    entries_ -= kLongestList / 4;
    list.erase(list.begin(), kept);
  }
  held_ += lemma->bytes();
  ++entries_;
  list.push_back({.last_used = ++clock_, .lemma = std::move(lemma)});
  if (held_ + lists_.capacity() * sizeof(List) > evict_at_) evict();
}

// Drops the lemmas that have been idle longest, until a quarter of the memory is free. A base stays
// for as long as a lemma shares it, since dropping it would free nothing.
void LemmaTable::evict() {
  const auto used = [&] { return held_ + lists_.capacity() * sizeof(List); };
  for (std::size_t idle = entries_ / 2; used() > memory_ - memory_ / 4; idle = idle * 2 / 3) {
    const std::size_t before = entries_;
    for (std::size_t number = lists_.size(); number-- > 1;) {
      List& list = lists_[number];
      const Node node = list.front().lemma->node;
      entries_ -= std::erase_if(list, [&](const Entry& entry) {
        if (clock_ - entry.last_used < idle || entry.lemma->is_a_base()) return false;
        held_ -= entry.lemma->bytes();
        return true;
      });
      list.shrink_to_fit();
      if (!list.empty()) continue;
      std::swap(list, lists_.back());
      if (!list.empty()) list_of_[list.front().lemma->node] = number;
      list_of_[node] = 0;
      lists_.pop_back();
    }
    lists_.shrink_to_fit();
    if (idle == 0 && entries_ == before) break;
  }
  evict_at_ = std::max(memory_, used() + used() / 4);  // The search stack may hold the rest.
}

}  // namespace gweiqi::engine
