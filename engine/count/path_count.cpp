#include "engine/count/path_count.hpp"

#include <bit>
#include <utility>

namespace gweiqi::oracle {
namespace {

constexpr std::size_t kWays = 2;
constexpr std::size_t kFirstSlots = 16;
constexpr std::size_t kCount = 1;
constexpr std::size_t kLengths = 2;
constexpr std::size_t kKey = 3;

/// The first word of a slot.
struct Header {
  std::uint32_t station;
  std::uint16_t worth;     // The bits of the work. An empty slot has none.
  std::uint16_t is_large;  // Then the count is an index into the large ones.
};

Header header_of(const std::uint64_t* slot) { return std::bit_cast<Header>(*slot); }

}  // namespace

std::size_t Tally::bytes() const {
  constexpr std::size_t kOverhead = 48;
  return large ? kOverhead + mpz_size(large->get_mpz_t()) * sizeof(mp_limb_t) : 0;
}

void Tally::add_large(const Tally& next) {
  if (!large) large.emplace();
  if (next.large) *large += *next.large;
  *large += next.small;
}

TallyTable::TallyTable(std::size_t key_words, std::size_t memory)
    : stride_(kKey + key_words), memory_(memory) {}

std::size_t TallyTable::bucket(std::uint32_t station, Key key) const {
  std::uint64_t hash = station * 0x9e3779b97f4a7c15;
  for (const std::uint64_t word : key) hash = scramble(hash ^ word);
  return hash & (slots_ - kWays);
}

void TallyTable::prefetch(std::uint32_t station, Key key) const {
  if (slots_ == 0) return;
  const std::uint64_t* first = words(bucket(station, key));
  __builtin_prefetch(first);
  __builtin_prefetch(first + kWays * stride_ - 1);
}

bool TallyTable::find(std::uint32_t station, Key key, Tally& tally) const {
  if (slots_ == 0) return false;
  const std::uint64_t* slot = words(bucket(station, key));
  for (std::size_t way = 0; way < kWays; ++way, slot += stride_) {
    const Header header = header_of(slot);
    if (slot[kKey] != key[0] || header.station != station || header.worth == 0) continue;
    if (key.size() > 1 && !std::equal(key.begin(), key.end(), slot + kKey)) continue;
    tally = {header.is_large != 0 ? 0 : slot[kCount],
             std::bit_cast<decltype(tally.longest)>(slot[kLengths])};
    if (header.is_large != 0) tally.large = large_[slot[kCount]];
    return true;
  }
  return false;
}

std::size_t TallyTable::victim(std::uint32_t station, Key key) const {
  const std::size_t first = bucket(station, key);
  return first + (header_of(words(first + 1)).worth < header_of(words(first)).worth ? 1 : 0);
}

void TallyTable::store(std::uint32_t station, Key key, const Tally& tally, std::uint64_t work) {
  if (filled_ >= slots_ - slots_ / 8) grow();
  if (slots_ == 0) return;
  std::uint64_t count = tally.small;
  if (tally.large) {
    if (words_.size() * sizeof(std::uint64_t) + large_bytes_ + tally.bytes() > memory_) return;
    large_bytes_ += tally.bytes();
    count = large_.size();
    large_.push_back(tally.plays());
  }
  std::uint64_t* slot = &words_[victim(station, key) * stride_];
  if (header_of(slot).worth == 0) ++filled_;
  slot[0] = std::bit_cast<std::uint64_t>(Header{
      station, static_cast<std::uint16_t>(std::bit_width(work | 1)), tally.large.has_value()});
  slot[kCount] = count;
  slot[kLengths] = std::bit_cast<std::uint64_t>(tally.longest);
  std::ranges::copy(key, slot + kKey);
}

void TallyTable::grow() {
  const std::size_t slots = std::max(2 * slots_, kFirstSlots);
  if ((slots_ + slots) * stride_ * sizeof(std::uint64_t) + large_bytes_ > memory_) return;
  slots_ = slots;
  const auto old = std::exchange(words_, empty_slots<std::uint64_t>(slots * stride_));
  for (const std::uint64_t* slot = old.data(); slot != old.data() + old.size(); slot += stride_) {
    if (header_of(slot).worth == 0) continue;
    const Key key(slot + kKey, slot + stride_);
    std::copy_n(slot, stride_, &words_[victim(header_of(slot).station, key) * stride_]);
  }
}

}  // namespace gweiqi::oracle
