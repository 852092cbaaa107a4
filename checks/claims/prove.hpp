// Decides the claim of any transform: refute first, then prove.
#pragma once

#include "checks/claims/verify.hpp"
#include "model/language/difference.hpp"
#include "smt/language/claim_files.hpp"

namespace gweiqi {

inline constexpr std::size_t kUsualVertices = 5;

struct ProveOptions {
  /// No search goes further. Without it, Z3 goes towards kUsualVertices as time allows unless there
  /// is a proof, and random games are somewhat larger.
  std::optional<std::size_t> max_vertices;
  Verdict required = Verdict::Proved;
  std::function<void(const std::string& stage)> progress;

  /// What `bounded` must reach. A busy machine must not weaken that, and some natural claims first
  /// fail at 4 vertices.
  std::size_t least_bound() const { return max_vertices.value_or(4); }
};

/// A best play of each game. Its payoff is that game's value.
struct BestPlays {
  Play source;
  Play target;
};

struct TransformVerdict {
  Verdict verdict = Verdict::Unknown;
  ExitStatus status = ExitStatus::Undecided;
  std::vector<Evidence> evidence;
  std::size_t bound = 0;                  ///< No game of up to this many vertices breaks the claim.
  std::optional<smt::Argument> argument;  ///< If it is proved.
  std::optional<Difference> difference;   ///< If it is refuted: both games, and plays in them.
  std::optional<BestPlays>
      best_plays;                   ///< With the difference, unless a game is too large to solve.
  std::vector<Decision> relied_on;  ///< The claims that the evidence assumes.
  std::vector<std::string> warnings;
};

/// The stages share the time, so that none can starve the others. The context's export prefix is
/// "DIR/". Throws InternalError if two methods contradict each other.
TransformVerdict prove(const ClaimFile& transform, const ProveOptions& options,
                       const Context& context);

}  // namespace gweiqi
