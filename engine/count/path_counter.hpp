// Counts the paths that repeat no station, inside one strongly connected component.
//
// What can follow a path depends only on where it stands and on which free stations it can still
// reach. Far fewer such pairs occur than histories, and they are the keys of the table.
#pragma once

#include <gweiqi/budget.hpp>

#include <functional>

#include "engine/count/symmetry.hpp"

namespace gweiqi::oracle {

class PathCounter {
 public:
  /// The arguments must outlive this. `poll` is called now and then.
  PathCounter(const std::vector<Station>& stations, std::size_t table_memory, Meter& meter,
              const std::function<void()>& poll);

  /// The plays from `start`, when it is the only station barred.
  Tally from(std::uint32_t start);

 private:
  /// A station that a path can go to next.
  struct Branch {
    const Track* track;
    std::uint32_t keyed_as = kNoStation;  // Only a station with a choice of tracks has a key.
    bool swaps_players = false;           // Whether the key's state has them the other way round.

    bool keyed() const { return keyed_as != kNoStation; }
  };
  struct Frame {
    std::size_t first;  // Its branches still to be taken are those from here on.
    std::uint64_t spent_before;
    bool also_barred;
    Tally tally;
  };

  bool is_free(std::uint32_t station) const { return (free_[station / 64] >> station % 64) & 1; }
  void flip(std::uint32_t station) { free_[station / 64] ^= std::uint64_t{1} << station % 64; }
  bool enter(const Track& track);
  void leave(const Track& track, bool also_barred);
  void open(const Track& arrival);
  Branch narrow_branch(const Track& track);
  Branch wide_branch(const Track& arrival);
  Tally close();
  TallyTable::Key top_key() const { return std::span(keys_).last(free_.size()); }
  void drop_branch();

  const std::vector<Station>& stations_;
  Meter& meter_;
  const std::function<void()>& poll_;
  std::uint64_t next_poll_;
  std::vector<std::uint64_t> free_;
  SetMap successors_;  // If the component is narrow: one word holds all its stations.
  std::optional<Symmetries> symmetries_;  // Sought once a narrow component has proved hard.
  TallyTable table_;
  std::vector<Frame> stack_;
  std::vector<Branch> branches_;
  std::vector<std::uint64_t> keys_;  // Of the keyed branches, in their order.
  std::vector<std::uint32_t> frontier_;
};

}  // namespace gweiqi::oracle
