#include "model/families/random_digraph.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <set>

#include "model/text/limits.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

/// `count` distinct numbers below `bound`, by Floyd's method.
std::set<std::size_t> sample(Random& random, std::size_t count, std::size_t bound) {
  std::set<std::size_t> chosen;
  for (std::size_t top = bound - count; top < bound; ++top) {
    if (!chosen.insert(random.below(top + 1)).second) chosen.insert(top);
  }
  return chosen;
}

}  // namespace

GameSpec random_digraph(Random& random, const DigraphOptions& options) {
  constexpr std::size_t kMostMoves = limits::kMoves / 2;  // So that the file fits its size limit.
  const std::size_t n = options.vertices;
  if (const std::size_t moves = n * std::min(options.degree, n - 1); moves > kMostMoves) {
    throw InputError("a game of " + grouped(moves) + " moves is too large to build: the limit is " +
                     grouped(kMostMoves));
  }
  const auto spread = static_cast<std::int64_t>(n + 1) / 2;
  GameSpec spec;
  for (Vertex from; from < n; ++from) {
    spec.payoff.emplace_back(random.between(-spread, spread));
    const std::size_t room = options.acyclic ? n - 1 - from : n - 1;
    for (const std::size_t gap : sample(random, std::min(options.degree, room), room)) {
      const auto owner = options.owners ? static_cast<Owner>(random.below(3)) : Owner::Both;
      spec.moves.push_back({from, Vertex((from + 1 + gap) % n), owner});
    }
  }
  if (options.free_start) {
    spec.start = std::nullopt;
    spec.empty_payoff = random.between(-spread, spread);
  }
  return spec;
}

}  // namespace gweiqi
