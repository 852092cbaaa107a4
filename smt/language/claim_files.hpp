// What Z3 can say about a transform. Nothing here needs Z3's headers.
#pragma once

#include "model/language/claim_file.hpp"
#include "smt/finding.hpp"

namespace gweiqi::smt {

/// Looks among all source games of `least` to `most` vertices for one that breaks the transform's
/// claim, with the fewest vertices and then the fewest moves. The payoffs are win/loss where the
/// transform only passes them on, and otherwise reals.
Finding search_transform(const ClaimFile& transform, std::size_t least, std::size_t most,
                         const Options& options);

/// Why a transform keeps its promise at every size.
struct Argument {
  enum class Kind { Bisimulation, Simulation };

  Kind kind = Kind::Bisimulation;
  std::size_t depth = 1;  ///< The most steps that stand for one step of the other game.
  std::vector<std::string> invariant;  ///< A sentence for each of its parts.
};

std::string name_of(Argument::Kind kind);

struct TransformProof {
  Finding finding;  ///< Holds or is unknown, for a failed inference refutes nothing.
  Argument argument;
};

/// How hard to look for a proof. None of this bears on what counts as one.
struct Ambition {
  int literals = 3;       ///< In a clause of the invariant.
  std::size_t depth = 6;  ///< Of a simulation.
  bool trim = false;      ///< Drop those parts of the invariant that the proof can spare.
};

TransformProof prove_transform(const ClaimFile& transform, const Options& options,
                               Ambition ambition = {});

/// Whether Z3's reading of the transform gives, for each source, the target that the model builds.
bool reads_as_model(const ClaimFile& transform, const std::vector<Game>& sources,
                    const Budget& budget);

struct IdleLine {
  std::size_t index;  ///< Among the transform's move lines.
  bool applies;       ///< If so, its moves exist but no play can come to them.
};

/// The move lines that Z3 shows to be of no use in any game.
std::vector<IdleLine> idle_lines(const ClaimFile& transform, const Options& options);

}  // namespace gweiqi::smt
