#pragma once

#include <vector>

#include "engine/arena.hpp"

namespace gweiqi::engine {

/// A set of bars, 64 to a word.
class History {
 public:
  static std::uint64_t bit(Bar bar) { return std::uint64_t{1} << (bar % 64); }

  bool has(Bar bar) const { return (word(bar / 64) & bit(bar)) != 0; }
  std::uint64_t word(std::size_t index) const { return index < words_.size() ? words_[index] : 0; }
  void flip(Bar bar) {
    if (bar / 64 >= words_.size()) words_.resize(bar / 64 + 1);
    words_[bar / 64] ^= bit(bar);
  }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace gweiqi::engine
