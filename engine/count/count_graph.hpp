// The graph that plays are counted on: a station for each thing that superko can record.
#pragma once

#include "engine/count/path_count.hpp"

namespace gweiqi::oracle {

inline constexpr std::uint32_t kNoStation = ~std::uint32_t{0};

/// A move, together with the pass before it if it is not the mover's.
struct Track {
  std::uint32_t to;
  Owner movers;
  std::uint32_t also_bars = kNoStation;  ///< The station that such a pass records.
};

struct Station {
  Tally leaving;  ///< The plays that end here, or that go straight to another component.
  std::vector<Track> tracks;  ///< Within the component, and at most one to each station.
};

/// Takes a set of up to 64 stations to the union of their images, a byte at a time.
class SetMap {
 public:
  /// Gives the next station its image.
  void add(std::uint64_t image) {
    if (unions_.size() % 256 == 0) unions_.push_back(0);
    const std::size_t end = unions_.size();
    for (std::size_t i = end - end % 256; i < end; ++i) unions_.push_back(unions_[i] | image);
  }

  std::uint64_t of_station(std::uint32_t station) const {
    return unions_[station / 8 * 256 + (1U << station % 8)];
  }
  std::uint64_t of_set(std::uint64_t set) const {
    std::uint64_t image = 0;
    for (std::size_t row = 0; row < unions_.size(); row += 256, set >>= 8) {
      image |= unions_[row + set % 256];
    }
    return image;
  }

 private:
  std::vector<std::uint64_t> unions_;
};

}  // namespace gweiqi::oracle
