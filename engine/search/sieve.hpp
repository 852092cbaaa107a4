// A bit-sliced index of one node's lemmas. In a small tangled game a node has thousands, nearly all
// of which fail under any one history, and reading them one by one is most of the search. Here
// each bar strikes out 512 of them at a time.
#pragma once

#include <array>
#include <bit>

#include "engine/search/lemma.hpp"

namespace gweiqi::engine {

class Sieve {
 public:
  /// It looks only at the bars below this.
  static constexpr std::size_t kBars = 128;

  /// The lemmas are numbered from 0 as they are added.
  void add(const Lemma& lemma) {
    if (size_ % kSlice == 0) blocks_.emplace_back();
    for (const Lemma* part = &lemma; part != nullptr; part = part->base())
      strike(part->absent(), true);
    strike(lemma.present(), false);
    ++size_;
  }

  /// Calls `test` on the number of each lemma that is not struck out, latest first, until it
  /// returns true. It may leave out those before `from`. Adds the words read to `effort`.
  template <typename Test>
  void find(const History& history, std::size_t from, std::uint64_t& effort,
            const Test& test) const {
    std::array<std::uint8_t, kBars> rows;
    std::size_t count = 0;
    for (std::size_t index = 0; index < used_.size(); ++index) {
      const std::uint64_t has = history.word(index);
      for (std::uint64_t bars = (used_[index][1] & has) | (used_[index][0] & ~has); bars != 0;
           bars &= bars - 1) {
        const int bit = std::countr_zero(bars);
        rows[count++] = 2 * (64 * index + bit) + (has >> bit & 1);
      }
    }
    for (std::size_t block = blocks_.size(); block-- > from / kSlice;) {
      effort += 2 * count;
      Slice struck{};
      for (std::size_t i = 0; i < count; ++i) struck.add(blocks_[block][rows[i]]);
      for (std::size_t word = kSlice / 64; word-- > 0;) {
        const std::size_t first = block * kSlice + 64 * word;
        if (first >= size_) continue;
        std::uint64_t left = ~struck.words[word] &
                             ~std::uint64_t{0} >> (64 - std::min<std::size_t>(size_ - first, 64));
        for (; left != 0; left ^= std::bit_floor(left)) {
          if (test(first + std::bit_width(left) - 1)) return;
        }
      }
    }
  }

  std::size_t bytes() const { return blocks_.capacity() * sizeof(Block); }

 private:
  static constexpr std::size_t kSlice = 512;
  struct alignas(64) Slice {
    std::uint64_t words[kSlice / 64];

    void add(const Slice& other) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kSlice / 64; ++i) words[i] |= other.words[i];
    }
  };
  /// Row 2b + 1 has the lemmas that fail if the history has bar b, and row 2b those that fail if
  /// not.
  using Block = std::array<Slice, 2 * kBars>;

  void strike(std::span<const BarWord> conditions, bool if_present) {
    for (const auto [bits, index] : conditions) {
      if (index >= used_.size()) continue;
      used_[index][if_present] |= bits;
      for (std::uint64_t left = bits; left != 0; left &= left - 1) {
        Slice& row = blocks_.back()[2 * (64 * index + std::countr_zero(left)) + if_present];
        row.words[size_ % kSlice / 64] |= std::uint64_t{1} << size_ % 64;
      }
    }
  }

  std::vector<Block> blocks_;
  std::array<std::array<std::uint64_t, 2>, kBars / 64> used_{};  // The rows that are not empty.
  std::size_t size_ = 0;
};

}  // namespace gweiqi::engine
