// The four methods, for the claim of a transform. `prove` and `verify` both use these.
#pragma once

#include "checks/claims/claim.hpp"
#include "smt/language/claim_files.hpp"

namespace gweiqi {

Evidence test_transform(const ClaimFile& transform, std::size_t games, std::size_t max_vertices,
                        const Context& context);

/// Every source game of each size up to `max_vertices` that has about `most_games` or fewer. The
/// payoffs take every order among themselves and the transform's numbers, unless win/loss will do.
Evidence enumerate_transform(const ClaimFile& transform, std::size_t max_vertices,
                             double most_games, const Context& context);

/// Z3's search, which can be taken further later.
class TransformSearch {
 public:
  explicit TransformSearch(const ClaimFile& transform);

  /// Goes on to `max_vertices`, unless it has found a counterexample. If a limit stops it, the
  /// evidence holds for the sizes that it finished, and its scope says where it stopped.
  const Evidence& extend(std::size_t max_vertices, const Context& context);
  const Evidence& evidence() const { return evidence_; }

 private:
  const ClaimFile& transform_;
  Evidence evidence_;
};

/// The proof for any size. Where `argument` is given, it receives the proof's trimmed invariant.
Evidence induct_on_transform(const ClaimFile& transform, const Context& context,
                             smt::Argument* argument = nullptr);

}  // namespace gweiqi
