// Symmetries of a small component, found from its graph. States that one of them exchanges have the
// same plays, so they can share a key. Any symmetries will do: one that is missed only costs time.
#pragma once

#include "engine/count/count_graph.hpp"

namespace gweiqi::oracle {

class Symmetries {
 public:
  struct Image {
    std::uint32_t station;
    std::uint64_t set;
    bool swaps_players;
  };

  /// Requires at most 64 stations. Takes a few milliseconds at worst.
  explicit Symmetries(const std::vector<Station>& stations);

  /// The least image of a station and a set.
  Image least(std::uint32_t station, std::uint64_t set) const {
    const Orbit& orbit = orbits_[station];
    Image best{orbit.least, orbit.least == station ? set : ~std::uint64_t{0}, false};
    for (const std::size_t index : orbit.ways) {
      const std::uint64_t image = found_[index].map.of_set(set);
      if (image <= best.set) best = {orbit.least, image, found_[index].swaps_players};
    }
    return best;
  }

 private:
  struct Symmetry {
    SetMap map;
    bool swaps_players;
  };
  struct Orbit {
    std::uint32_t least;
    std::vector<std::size_t> ways;  // The symmetries that take the station there.
  };

  std::vector<Symmetry> found_;
  std::vector<Orbit> orbits_;
};

}  // namespace gweiqi::oracle
