#include "engine/count/path_count.hpp"

#include <bit>
#include <utility>

namespace gweiqi::engine {
namespace {

constexpr std::size_t kWays = 2;
constexpr std::size_t kFirstSlots = 16;
constexpr std::size_t kCount = 1;
constexpr std::size_t kLengths = 2;
constexpr std::size_t kKey = 3;

/// The first word of a slot.
struct Header {
  std::uint32_t node;
  std::uint16_t worth;     // The bits of the work. An empty slot has none.
  std::uint16_t is_large;  // Then the count is an index into the large ones.
};

Header header_of(const std::uint64_t* slot) { return std::bit_cast<Header>(*slot); }

}  // namespace

std::size_t PathCount::bytes() const {
  constexpr std::size_t kOverhead = 48;
  return large ? kOverhead + mpz_size(large->get_mpz_t()) * sizeof(mp_limb_t) : 0;
}

void PathCount::add_large(const PathCount& next) {
  if (!large) large.emplace();
  if (next.large) *large += *next.large;
  *large += next.small;
}

PathCountTable::PathCountTable(std::size_t key_words, std::size_t memory)
    : stride_(kKey + key_words), memory_(memory) {}

std::size_t PathCountTable::bucket(std::uint32_t node, Key key) const {
  std::uint64_t hash = node * 0x9e3779b97f4a7c15;
  for (const std::uint64_t word : key) hash = scramble(hash ^ word);
  return hash & (slots_ - kWays);
}

void PathCountTable::prefetch(std::uint32_t node, Key key) const {
  if (slots_ == 0) return;
  const std::uint64_t* first = words(bucket(node, key));
  __builtin_prefetch(first);
  __builtin_prefetch(first + kWays * stride_ - 1);
}

bool PathCountTable::find(std::uint32_t node, Key key, PathCount& paths) const {
  if (slots_ == 0) return false;
  const std::uint64_t* slot = words(bucket(node, key));
  for (std::size_t way = 0; way < kWays; ++way, slot += stride_) {
    const Header header = header_of(slot);
    if (slot[kKey] != key[0] || header.node != node || header.worth == 0) continue;
    if (key.size() > 1 && !std::equal(key.begin(), key.end(), slot + kKey)) continue;
    paths = {header.is_large != 0 ? 0 : slot[kCount],
             std::bit_cast<decltype(paths.longest)>(slot[kLengths])};
    if (header.is_large != 0) paths.large = large_[slot[kCount]];
    return true;
  }
  return false;
}

std::size_t PathCountTable::victim(std::uint32_t node, Key key) const {
  const std::size_t first = bucket(node, key);
  return first + (header_of(words(first + 1)).worth < header_of(words(first)).worth ? 1 : 0);
}

void PathCountTable::store(std::uint32_t node, Key key, const PathCount& paths,
                           std::uint64_t work) {
  if (filled_ >= slots_ - slots_ / 8) grow();
  if (slots_ == 0) return;
  std::uint64_t count = paths.small;
  if (paths.large) {
    if (words_.size() * sizeof(std::uint64_t) + large_bytes_ + paths.bytes() > memory_) return;
    large_bytes_ += paths.bytes();
    count = large_.size();
    large_.push_back(paths.plays());
  }
  std::uint64_t* slot = &words_[victim(node, key) * stride_];
  if (header_of(slot).worth == 0) ++filled_;
  slot[0] = std::bit_cast<std::uint64_t>(
      Header{node, static_cast<std::uint16_t>(std::bit_width(work | 1)), paths.large.has_value()});
  slot[kCount] = count;
  slot[kLengths] = std::bit_cast<std::uint64_t>(paths.longest);
  std::ranges::copy(key, slot + kKey);
}

void PathCountTable::grow() {
  const std::size_t slots = std::max(2 * slots_, kFirstSlots);
  if ((slots_ + slots) * stride_ * sizeof(std::uint64_t) + large_bytes_ > memory_) return;
  slots_ = slots;
  const auto old = std::exchange(words_, empty_slots<std::uint64_t>(slots * stride_));
  for (const std::uint64_t* slot = old.data(); slot != old.data() + old.size(); slot += stride_) {
    if (header_of(slot).worth == 0) continue;
    const Key key(slot + kKey, slot + stride_);
    std::copy_n(slot, stride_, &words_[victim(header_of(slot).node, key) * stride_]);
  }
}

}  // namespace gweiqi::engine
