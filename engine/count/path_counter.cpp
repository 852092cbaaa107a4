#include "engine/count/path_counter.hpp"

namespace gweiqi::oracle {
namespace {

constexpr std::uint64_t kWorkBetweenPolls = 1 << 10;

}  // namespace

PathCounter::PathCounter(const std::vector<Station>& stations, std::size_t table_memory,
                         Meter& meter, const std::function<void()>& poll)
    : stations_(stations),
      meter_(meter),
      poll_(poll),
      next_poll_(meter.spent() + kWorkBetweenPolls),
      free_((stations.size() + 63) / 64, ~std::uint64_t{0}),
      table_(free_.size(), table_memory) {
  if (free_.size() > 1) return;
  for (const Station& station : stations) {
    std::uint64_t successors = 0;
    for (const Track& track : station.tracks) successors |= std::uint64_t{1} << track.to;
    successors_.add(successors);
  }
}

Tally PathCounter::from(std::uint32_t start) {
  const Track arrival{start, Owner::Both};
  branches_.assign(1, {&arrival});
  open(arrival);
  for (Tally tally;;) {
    const Branch branch = branches_.back();
    if (branches_.size() == stack_.back().first) {
      tally = close();
      if (stack_.empty()) return tally;
    } else if (!branch.keyed() || !table_.find(branch.keyed_as, top_key(), tally)) {
      open(*branch.track);
      continue;
    }
    if (branch.swaps_players) tally.swap_players();
    stack_.back().tally.absorb(tally, branch.track->movers);
    drop_branch();
  }
}

/// Ends the top frame. Returns its tally as the table has it, for the state of the branch's key.
Tally PathCounter::close() {
  const Branch& branch = branches_.back();
  Frame frame = std::move(stack_.back());
  stack_.pop_back();
  leave(*branch.track, frame.also_barred);
  if (branch.swaps_players) frame.tally.swap_players();
  if (branch.keyed()) {
    table_.store(branch.keyed_as, top_key(), frame.tally, meter_.spent() - frame.spent_before);
  }
  if (meter_.spent() >= next_poll_) {
    next_poll_ = meter_.spent() + kWorkBetweenPolls;
    if (!symmetries_ && free_.size() == 1) symmetries_.emplace(stations_);
    poll_();
  }
  return std::move(frame.tally);
}

/// Returns whether the track's pass barred a station that was free.
bool PathCounter::enter(const Track& track) {
  flip(track.to);
  if (track.also_bars == kNoStation || !is_free(track.also_bars)) return false;
  flip(track.also_bars);
  return true;
}

void PathCounter::leave(const Track& track, bool also_barred) {
  flip(track.to);
  if (also_barred) flip(track.also_bars);
}

/// All the keys are made first, so that the table's cache misses overlap.
void PathCounter::open(const Track& arrival) {
  meter_.spend();
  const Station& station = stations_[arrival.to];
  stack_.push_back({branches_.size(), meter_.spent(), enter(arrival), station.leaving});
  for (const Track& track : station.tracks) {
    if (!is_free(track.to)) continue;
    const bool also_barred = enter(track);
    const Branch branch = free_.size() == 1 ? narrow_branch(track) : wide_branch(track);
    branches_.push_back(branch);
    if (branch.keyed()) table_.prefetch(branch.keyed_as, top_key());
    leave(track, also_barred);
  }
}

/// Pushes the branch's key, if it has one: the free stations that it can reach.
PathCounter::Branch PathCounter::narrow_branch(const Track& track) {
  std::uint64_t reached = successors_.of_station(track.to) & free_[0];
  if ((reached & (reached - 1)) == 0) return {&track};
  for (std::uint64_t before = 0; reached != before;) {
    before = reached;
    reached |= successors_.of_set(reached) & free_[0];
  }
  const Symmetries::Image key =
      symmetries_ ? symmetries_->least(track.to, reached) : Symmetries::Image{track.to, reached};
  keys_.push_back(key.set);
  return {&track, key.station, key.swaps_players};
}

/// The same, for sets of several words.
PathCounter::Branch PathCounter::wide_branch(const Track& arrival) {
  const std::uint32_t station = arrival.to;
  const auto leads_on = [&](const Track& track) { return is_free(track.to); };
  if (std::ranges::count_if(stations_[station].tracks, leads_on) < 2) return {&arrival};
  meter_.allocate(free_.size() * sizeof(std::uint64_t));
  keys_.resize(keys_.size() + free_.size());
  const std::span<std::uint64_t> reached = std::span(keys_).last(free_.size());
  frontier_.assign(1, station);
  for (std::size_t done = 0; done < frontier_.size(); ++done) {
    for (const Track& track : stations_[frontier_[done]].tracks) {
      const std::uint64_t bit = std::uint64_t{1} << track.to % 64;
      if ((free_[track.to / 64] & ~reached[track.to / 64] & bit) == 0) continue;
      reached[track.to / 64] |= bit;
      frontier_.push_back(track.to);
    }
  }
  meter_.spend(frontier_.size() / 16);
  return {&arrival, station};
}

void PathCounter::drop_branch() {
  if (branches_.back().keyed()) {
    keys_.resize(keys_.size() - free_.size());
    if (free_.size() > 1) meter_.release(free_.size() * sizeof(std::uint64_t));
  }
  branches_.pop_back();
}

}  // namespace gweiqi::oracle
