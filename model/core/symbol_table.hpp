// Numbers names in the order of their first use. A large game file looks up millions of them, so
// the names lie in one string and the table is a flat array, to keep both in the cache.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gweiqi {

/// Requires that the names have less than 4 GiB in all.
class SymbolTable {
 public:
  std::size_t size() const { return ends_.size() - 1; }
  std::string_view name(std::uint32_t symbol) const {
    return {letters_.data() + ends_[symbol], ends_[symbol + 1] - ends_[symbol]};
  }

  std::optional<std::uint32_t> find(std::string_view name) const;
  /// The name's number, which is size() if it is new.
  std::uint32_t add(std::string_view name);
  /// Starts to fetch the memory that a look-up of this name will need.
  void expect(std::string_view name) const;

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t symbol = kFree;
  };

  /// The slot that has the name, or else the free one where it belongs.
  std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
  void grow();

  std::string letters_;
  std::vector<std::uint32_t> ends_ = {0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);  // A power of two, and never full.
};

}  // namespace gweiqi
