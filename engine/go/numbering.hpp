// Numbers for the vertices of a graph that is made on demand, in the order in which they are met.
// Vertices that are met together so get bars in the same word.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/hashing.hpp"

namespace gweiqi::engine {

/// A hash table that keeps whole names, so no two are ever confused. It is read without a lock. A
/// thread finds every number that it has asked for, but may miss the very latest of another's.
class Numbering {
 public:
  /// `extra` is what each number costs elsewhere, in bytes. Unless `shared`, one thread uses it.
  Numbering(std::size_t memory, std::size_t extra, bool shared);

  void prefetch(std::uint64_t name) const {
    const Table& table = *current_.load(std::memory_order_acquire);
    __builtin_prefetch(&table[scramble(name) & (table.size() - 1)]);
  }
  std::optional<std::uint32_t> find(std::uint64_t name) const {
    const Slot& slot = slot_for(*current_.load(std::memory_order_acquire), name);
    const std::uint32_t number = slot.number();
    return number != 0 && slot.name() == name ? std::optional(number - 1) : std::nullopt;
  }
  /// The name's number, which is a new one if it had none. Throws LimitReached.
  std::uint32_t number(std::uint64_t name);

 private:
  /// The name is written once, before the number.
  struct Slot {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    mutable std::uint32_t from_one = 0;

    std::uint64_t name() const { return std::uint64_t{high} << 32 | low; }
    std::uint32_t number() const {
      return std::atomic_ref(from_one).load(std::memory_order_acquire);
    }
  };
  using Table = Slots<Slot>;

  /// The name's slot, or the free one where it belongs.
  static const Slot& slot_for(const Table& table, std::uint64_t name) {
    for (std::size_t i = scramble(name);; ++i) {
      const Slot& slot = table[i & (table.size() - 1)];
      if (slot.number() == 0 || slot.name() == name) return slot;
    }
  }
  static void write(Table& table, std::uint64_t name, std::uint32_t from_one);
  void make_room();

  std::size_t memory_;
  std::size_t extra_;
  bool shared_;
  std::mutex mutex_;
  std::uint32_t size_ = 0;
  std::vector<std::unique_ptr<Table>> tables_;  // Another thread may still be reading an old one.
  std::atomic<const Table*> current_;
};

}  // namespace gweiqi::engine
