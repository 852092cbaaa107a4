#include "engine/search/lemma.hpp"

#include <algorithm>
#include <new>

namespace gweiqi::engine {
namespace {

/// What it costs, in words, to follow a pointer to a base.
constexpr std::uint32_t kCostOfALink = 8;

}  // namespace

std::size_t Lemma::bytes() const {
  constexpr std::size_t kOverhead = 96;  // Two allocations, and an entry in a half-full list.
  return sizeof(Lemma) + kOverhead + (absent_ + present_) * sizeof(BarWord);
}

// A loop, since a chain of bases can be long.
void Lemma::destroy(const Lemma* lemma) {
  while (lemma != nullptr) {
    const Lemma* base = lemma->base_;
    ::operator delete(const_cast<Lemma*>(lemma));
    if (base != nullptr) --base->dependents_;
    lemma = base != nullptr && --base->owners_ == 0 ? base : nullptr;
  }
}

inline void Conditions::Gathered::add(BarWord word) {
  if (word.index >= slot_.size()) slot_.resize(2 * std::size_t{word.index} + 1);
  std::uint32_t& slot = slot_[word.index];
  if (slot != 0) {
    words_[slot - 1].bits |= word.bits;
  } else if (word.bits != 0) {
    words_.push_back(word);
    slot = static_cast<std::uint32_t>(words_.size());
  }
}

void Conditions::Gathered::clear() {
  for (const BarWord& word : words_) slot_[word.index] = 0;
  words_.clear();
}

void Conditions::require(const Lemma& later, std::optional<Bar> recorded) {
  for (BarWord word : later.present()) {
    if (recorded && *recorded / 64 == word.index) word.bits &= ~History::bit(*recorded);
    present_.add(word);
  }
  if (largest_ && largest_->flat_ >= later.flat_) return copy_absent(later);
  if (largest_) copy_absent(*largest_);
  largest_ = &later;
}

void Conditions::copy_absent(const Lemma& lemma) {
  read_ += lemma.flat_ + lemma.detour_;
  for (const Lemma* part = &lemma; part != nullptr; part = part->base_) {
    for (const BarWord& word : part->absent()) absent_.add(word);
  }
}

// A chain is copied out once its detour is half its flat part. So reading a lemma costs little more
// than its size, and a long line of lemmas takes memory in proportion to its length.
LemmaPtr Conditions::make(const Result& result, std::uint64_t& effort) {
  const std::size_t detour =
      largest_ ? largest_->detour_ + kCostOfALink + absent_.words().size() : 0;
  const bool shares = largest_ && detour <= largest_->flat_ / 2;
  if (largest_ && !shares) copy_absent(*largest_);

  const std::vector<BarWord>& absent = absent_.words();
  const std::vector<BarWord>& present = present_.words();
  void* block = ::operator new(sizeof(Lemma) + (absent.size() + present.size()) * sizeof(BarWord));
  auto* lemma = new (block) Lemma(result);
  auto* words = reinterpret_cast<BarWord*>(lemma + 1);
  std::uninitialized_copy(present.begin(), present.end(),
                          std::uninitialized_copy(absent.begin(), absent.end(), words));
  lemma->absent_ = lemma->flat_ = absent.size();
  lemma->present_ = present.size();
  if (shares) {
    lemma->base_ = &*largest_;
    lemma->flat_ = largest_->flat_;
    lemma->detour_ = detour;
    ++largest_->owners_;
    ++largest_->dependents_;
  }

  effort += 4 * std::exchange(read_, 0);
  absent_.clear();
  present_.clear();
  largest_ = nullptr;
  return lemma;
}

}  // namespace gweiqi::engine
