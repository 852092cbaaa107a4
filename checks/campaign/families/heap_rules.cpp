#include "checks/campaign/families/heap_rules.hpp"

#include <algorithm>

#include "model/families/closed_forms.hpp"
#include "model/families/heap_game.hpp"
#include "model/theory/kernel.hpp"

namespace gweiqi {
namespace {

/// The few amounts among which a winning move finds what it takes from a heap, or leaves of it.
Counters promising_amounts(const Position& position) {
  const Counters& heaps = position.heaps;
  Counters amounts = {0, 1, 2};
  std::uint64_t sum = 0;
  for (const std::uint64_t heap : heaps) sum ^= heap;
  for (const std::uint64_t heap : heaps) amounts.push_back(heap ^ sum);
  if (position.family != "wythoff") return amounts;
  // The partner of a heap is near it times or over the golden ratio.
  for (const std::uint64_t heap : heaps) {
    const std::uint64_t above = wythoff_pair(heap).first.get_ui();
    amounts.insert(amounts.end(), {above - heap, above - heap + 1, above, above + 1});
  }
  const auto [low, high] = std::ranges::minmax(heaps);
  amounts.push_back(wythoff_pair(high - low).first.get_ui());
  return amounts;
}

}  // namespace

bool is_heap_move(const Position& from, const Counters& to) {
  if (!std::ranges::equal(from.heaps, to, std::greater_equal())) return false;
  Counters taken;
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (to[i] < from.heaps[i]) taken.push_back(from.heaps[i] - to[i]);
  }
  if (taken.size() == 2) return from.family == "wythoff" && taken[0] == taken[1];
  return taken.size() == 1 && (from.family != "one-or-two" || taken[0] <= 2);
}

bool mover_wins(const Position& rules, const Counters& heaps) {
  const Convention convention = rules.misere ? Convention::Misere : Convention::Normal;
  if (rules.family == "nim") return !is_nim_z({heaps.begin(), heaps.end()}, convention);
  if (rules.family == "one-or-two") return !is_one_or_two_z(heaps[0], convention);
  if (!rules.misere) return !is_wythoff_z(heaps[0], heaps[1]);
  static const HeapGame game = wythoff(kLargestSweptHeap, kLargestSweptHeap);
  static const PositionSet lost = sweep_kernel(game, Convention::Misere);
  return !lost[game.position({heaps[0], heaps[1]})];
}

std::optional<Counters> winning_heap_move(const Position& position) {
  const Counters& heaps = position.heaps;
  const std::uint64_t least = std::ranges::min(heaps);
  for (const std::uint64_t amount : promising_amounts(position)) {
    std::vector<Counters> tries(1, heaps);
    for (std::uint64_t& heap : tries[0]) heap -= least - std::min(amount, least);
    for (std::size_t i = 0; i < heaps.size(); ++i) {
      tries.emplace_back(heaps)[i] = amount;
      tries.emplace_back(heaps)[i] -= std::min(amount, heaps[i]);
    }
    for (const Counters& next : tries) {
      if (is_heap_move(position, next) && !mover_wins(position, next)) return next;
    }
  }
  return std::nullopt;
}

}  // namespace gweiqi
