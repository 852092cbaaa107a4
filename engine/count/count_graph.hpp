// The graph that plays are counted on: a node for each thing that superko can record.
#pragma once

#include "engine/arena.hpp"
#include "engine/count/path_count.hpp"

namespace gweiqi::engine {

/// A move, together with the pass before it if it is not the mover's.
struct CountEdge {
  std::uint32_t to;
  Owner movers;
  std::uint32_t also_bars = kNoNode;  ///< The node that such a pass records.
};

struct CountNode {
  PathCount leaving;  ///< The plays that end here, or that go straight to another component.
  std::vector<CountEdge> edges;  ///< Within the component, and at most one to each node.
};

/// Takes a set of up to 64 nodes to the union of their images, a byte at a time.
class SetMap {
 public:
  /// Gives the next node its image.
  void add(std::uint64_t image) {
    if (unions_.size() % 256 == 0) unions_.push_back(0);
    const std::size_t end = unions_.size();
    for (std::size_t i = end - end % 256; i < end; ++i) unions_.push_back(unions_[i] | image);
  }

  std::uint64_t of_node(std::uint32_t node) const {
    return unions_[node / 8 * 256 + (1U << node % 8)];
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

}  // namespace gweiqi::engine
