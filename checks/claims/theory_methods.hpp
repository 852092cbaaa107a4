// The methods for laws about other structures than games.
#pragma once

#include "checks/claims/descriptions.hpp"
#include "checks/claims/methods.hpp"

namespace gweiqi {

/// Structures of one kind, by size.
template <typename Structure>
struct Space {
  std::function<Structure(Choices&)> build;
  std::string sizes;   ///< Such as "up to {} leaves". Empty if size counts a game's vertices.
  std::string limits;  ///< What else confines an enumeration.
  std::size_t least = 1;
};

/// A law, and the structures that it is claimed for.
struct Topic {
  std::function<void(Choices&, const Theory&)> trial;
  std::function<Description(Choices&)> describe;
  std::string sizes;
  std::string limits;
  std::size_t least;
};

template <typename Structure>
Topic about(void (*law)(const Structure&, const Theory&), const Space<Structure>& space) {
  return {[law, build = space.build](Choices& choices, const Theory& theory) {
            law(build(choices), theory);
          },
          [build = space.build](Choices& choices) { return describe(build(choices)); }, space.sizes,
          space.limits, space.least};
}

Check by_random(const Topic& topic, Count cases, std::size_t max_size);
Check by_enumeration(const Topic& topic, Count max_size);
/// For a law that, given the highest sequence, covers each lower one as a position.
Check by_sweep(const Topic& topic, Count size);

}  // namespace gweiqi
