// The fast counter. Like the search engine, it shares no game logic with the state machine.
#pragma once

#include <gweiqi/reference.hpp>

namespace gweiqi {

/// What count_plays() gives. `progress`, if set, is shown the states visited, many times a second.
/// The table evicts when it is full. Throws LimitReached when the work or the time runs out, or if
/// the counts and keys that cannot be evicted outgrow the memory.
PlayCount fast_count(const Game& game, const Budget& budget = {},
                     const std::function<void(std::uint64_t)>& progress = {});

}  // namespace gweiqi
