#pragma once

#include "smt/language/meaning.hpp"

namespace gweiqi::smt {

/// The target of a source of known size. Its vertices come in the order that the model gives them.
struct FiniteTarget {
  FiniteTarget(const Meaning& meaning, const FiniteGame& source);

  std::vector<Spot> spots;
  FiniteGame game;
};

}  // namespace gweiqi::smt
