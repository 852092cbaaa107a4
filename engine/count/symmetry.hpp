// Symmetries of a small component, found from its graph. States that one of them exchanges have the
// same plays, so they can share a key. Any symmetries will do: one that is missed only costs time.
#pragma once

#include "engine/count/count_graph.hpp"

namespace gweiqi::engine {

class Symmetries {
 public:
  struct Image {
    std::uint32_t node;
    std::uint64_t set;
    bool swaps_players;
  };

  /// Requires at most 64 nodes. Takes a few milliseconds at worst.
  explicit Symmetries(const std::vector<CountNode>& nodes);

  /// The least image of a node and a set.
  Image least(std::uint32_t node, std::uint64_t set) const {
    const Orbit& orbit = orbits_[node];
    Image best{orbit.least, orbit.least == node ? set : ~std::uint64_t{0}, false};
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
    std::vector<std::size_t> ways;  // The symmetries that take the node there.
  };

  std::vector<Symmetry> found_;
  std::vector<Orbit> orbits_;
};

}  // namespace gweiqi::engine
