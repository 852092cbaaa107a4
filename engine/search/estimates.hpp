// Proof numbers of unsolved states. They only steer the search, so a lost entry or a
// collision of keys costs time and never changes a value.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "engine/hashing.hpp"

namespace gweiqi::engine {

/// How many more leaves it would take to show that the mover wins, and that the mover loses.
struct Estimate {
  float win = 1;
  float lose = 1;
};

/// A direct-mapped table that starts small and doubles while the memory lasts.
class Estimates {
 public:
  /// Doubling holds the old table and the new one at once.
  explicit Estimates(std::size_t memory)
      : most_(std::bit_floor(std::max<std::size_t>(memory / 3 * 2 / sizeof(Slot), 1))),
        slots_(std::min<std::size_t>(most_, 64)) {}

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[index(key)]); }

  const Estimate* find(std::uint64_t key) const {
    const Slot& slot = slots_[index(key)];
    return slot.key == key ? &slot.estimate : nullptr;
  }

  void store(std::uint64_t key, Estimate estimate) {
    Slot& slot = slots_[index(key)];
    if (slot.key == 0) ++filled_;
    slot = {key, estimate};
    if (filled_ <= slots_.size() / 4 || slots_.size() == most_) return;
    for (const Slot& old : std::exchange(slots_, empty_slots<Slot>(2 * slots_.size()))) {
      if (old.key != 0) slots_[index(old.key)] = old;
    }
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Estimate estimate;
  };
  std::size_t index(std::uint64_t key) const { return key & (slots_.size() - 1); }

  std::size_t most_;
  Slots<Slot> slots_;
  std::size_t filled_ = 0;
};

}  // namespace gweiqi::engine
