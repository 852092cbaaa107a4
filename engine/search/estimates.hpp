// Proof numbers of unsolved states. They only steer the search, so a lost entry or a
// collision of keys costs time and never changes a value.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "engine/hashing.hpp"

namespace gweiqi::engine {

/// How many more leaves it would take to show that the mover wins, and that the mover loses.
struct Estimate {
  float win = 1;
  float lose = 1;
};

/// How many lemmas its node had got, modulo 2^16, when a state was last found to fit none of them.
using Stamp = std::uint16_t;

/// A direct-mapped table that starts small and doubles while the memory lasts.
class Estimates {
 public:
  /// Doubling holds the old table and the new one at once.
  explicit Estimates(std::size_t memory)
      : most_(std::bit_floor(std::max<std::size_t>(memory / 3 * 2 / sizeof(Slot), 1))),
        slots_(std::min<std::size_t>(most_, 64)) {}

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[index(key)]); }

  struct Known {
    Estimate estimate;
    std::optional<Stamp> stamp;
  };

  std::optional<Known> find(std::uint64_t key) const {
    const Slot& slot = slots_[index(key)];
    if (slot.key != (key & kKeyBits)) return std::nullopt;
    return Known{slot.estimate, slot.stamped ? std::optional<Stamp>(slot.stamp) : std::nullopt};
  }

  void store(std::uint64_t key, Known known) {
    Slot& slot = slots_[index(key)];
    if (slot.key == 0) ++filled_;
    slot = {key & kKeyBits, known.stamp.has_value(), known.stamp.value_or(0), known.estimate};
    if (filled_ <= slots_.size() / 4 || slots_.size() == most_) return;
    for (const Slot& old : std::exchange(slots_, empty_slots<Slot>(2 * slots_.size()))) {
      if (old.key != 0) slots_[index(old.key)] = old;
    }
  }

 private:
  static constexpr std::uint64_t kKeyBits = (std::uint64_t{1} << 47) - 1;
  struct Slot {
    std::uint64_t key : 47 = 0;
    bool stamped : 1 = false;
    Stamp stamp = 0;
    Estimate estimate;
  };
  std::size_t index(std::uint64_t key) const { return key & (slots_.size() - 1); }

  std::size_t most_;
  Slots<Slot> slots_;
  std::size_t filled_ = 0;
};

}  // namespace gweiqi::engine
