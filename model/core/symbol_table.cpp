#include "model/core/symbol_table.hpp"

#include <utility>

namespace gweiqi {
namespace {

std::uint32_t symbol_hash(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
}

}  // namespace

std::size_t SymbolTable::slot_of(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.symbol == kFree || (slot.hash == hash && this->name(slot.symbol) == name)) return at;
  }
}

std::optional<std::uint32_t> SymbolTable::find(std::string_view name) const {
  const std::uint32_t symbol = slots_[slot_of(name, symbol_hash(name))].symbol;
  return symbol == kFree ? std::nullopt : std::optional(symbol);
}

std::uint32_t SymbolTable::add(std::string_view name) {
  const std::uint32_t hash = symbol_hash(name);
  Slot& slot = slots_[slot_of(name, hash)];
  if (slot.symbol != kFree) return slot.symbol;
  const auto symbol = static_cast<std::uint32_t>(size());
  slot = {hash, symbol};
  ends_.push_back(letters_.append(name).size());
  if (3 * size() > 2 * slots_.size()) grow();
  return symbol;
}

void SymbolTable::expect(std::string_view name) const {
  __builtin_prefetch(&slots_[symbol_hash(name) & (slots_.size() - 1)]);
}

void SymbolTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  for (const Slot slot : old) {
    if (slot.symbol != kFree) slots_[slot_of(name(slot.symbol), slot.hash)] = slot;
  }
}

}  // namespace gweiqi
