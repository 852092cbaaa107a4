// Proofs as text: those in smt/proofs, and those that the prover writes for a claim file.
#pragma once

#include <functional>
#include <string_view>

#include "smt/finding.hpp"

namespace gweiqi::smt {

/// Enough of Z3's work for any one obligation of ours. It may never finish with a false one.
inline constexpr std::uint64_t kObligationWork = 20'000'000;

/// The text of a proof file, by its path in smt/proofs without the ending.
using ProofFiles = std::function<std::string(const std::string& name)>;

/// The files as they were when the program was built. Throws InternalError if there is none.
std::string builtin_proof(const std::string& name);

/// Gives the proof to the kernel, with two commands spelt out first:
///
///   (include FILE WORD...)  that file, once, with the words in place of $1, $2 ...
///   (rules GAME SORT)       the options' rules, for the game whose parts are named GAME.start etc.
///
/// It holds if there was a theorem, and Z3 found each obligation true and its hypotheses
/// satisfiable.
Finding check_proof(std::string_view proof, const Options& options,
                    const ProofFiles& files = builtin_proof);

/// The same for a proof that the prover wrote, but with no search for a model of each obligation's
/// hypotheses. Such a proof adds to the library's definitions only a claim file's assumptions, and
/// the caller has a finite game that meets those.
Finding check_written_proof(std::string_view proof, const Options& options);

}  // namespace gweiqi::smt
