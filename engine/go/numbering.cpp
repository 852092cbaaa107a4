#include "engine/go/numbering.hpp"

#include <gweiqi/error.hpp>

#include "model/text/wording.hpp"

namespace gweiqi::engine {

Numbering::Numbering(std::size_t memory, std::size_t extra, bool shared)
    : memory_(memory), extra_(extra), shared_(shared) {
  current_ = tables_.emplace_back(std::make_unique<Table>(1024)).get();
}

std::uint32_t Numbering::number(std::uint64_t name) {
  const std::scoped_lock lock(mutex_);
  if (const std::optional<std::uint32_t> known = find(name)) return *known;
  make_room();
  write(*tables_.back(), name, ++size_);
  return size_ - 1;
}

void Numbering::write(Table& table, std::uint64_t name, std::uint32_t from_one) {
  Slot& slot = table[&slot_for(table, name) - table.data()];
  slot.low = static_cast<std::uint32_t>(name);
  slot.high = static_cast<std::uint32_t>(name >> 32);
  std::atomic_ref(slot.from_one).store(from_one, std::memory_order_release);
}

/// The table doubles when half full. Once the memory does not allow that, it fills to 7 in 8.
void Numbering::make_room() {
  constexpr std::size_t kMostSlots = std::size_t{1} << 31;  // A node has 32 bits.
  const Table& old = *tables_.back();
  if (size_ < old.size() / 2) return;
  const std::size_t slots = 2 * old.size();
  const std::size_t held = shared_ ? 2 * slots : slots + old.size();
  if (slots > kMostSlots || held * sizeof(Slot) + slots / 8 * 7 * extra_ > memory_) {
    if (size_ < old.size() / 8 * 7) return;
    throw LimitReached("the memory limit, which has room for " + counted(size_, "board"));
  }
  auto larger = std::make_unique<Table>(empty_slots<Slot>(slots));
  for (const Slot& slot : old) {
    if (slot.from_one != 0) write(*larger, slot.name(), slot.from_one);
  }
  current_.store(larger.get(), std::memory_order_release);
  if (!shared_) tables_.clear();
  tables_.push_back(std::move(larger));
}

}  // namespace gweiqi::engine
