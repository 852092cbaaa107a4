// The families of the classical theory, as `generate` and `kernel` name them.
#pragma once

#include <gweiqi/budget.hpp>

#include <memory>

#include "cli/command.hpp"
#include "model/families/heap_game.hpp"

namespace gweiqi {

inline const Option kMisereOption{"--misere", "", "The player who moves last loses"};

Convention convention_of(const Arguments& arguments);

struct AcyclicInstance {
  std::shared_ptr<const AcyclicGame> game;
  std::function<Heaps(Vertex)> heaps;  ///< Empty unless its positions are heaps.
};

struct AcyclicFamily {
  std::string name;
  std::string summary;
  std::string usage;    ///< Its arguments, such as "HEAP HEAP".
  std::string example;  ///< Of its arguments.
  AcyclicInstance (*build)(const std::vector<std::string>& words, const Budget& budget);

  /// Throws InputError unless `words` fit the usage.
  AcyclicInstance instance(const std::vector<std::string>& words, const Budget& budget = {}) const;
  /// The same as a gweiqi.
  Game game(const std::vector<std::string>& words, Convention convention) const;
};

const std::vector<AcyclicFamily>& acyclic_families();

/// The subcommands of `generate`: the families above, and geography.
std::vector<Command> theory_generators();

}  // namespace gweiqi
