// The methods, for any domain of cases. One that a limit stops keeps the sizes that it finished.
#pragma once

#include "checks/claims/domain.hpp"

namespace gweiqi {

Evidence test_at_random(const Domain& domain, std::size_t cases, std::size_t most,
                        const Context& context);
Evidence enumerate(const Domain& domain, std::size_t most, const Budget& budget);

/// Records `found` as the counterexample, once it has failed again and is shrunk. No deadline
/// applies, so that a counterexample that came in time is never lost.
void refute(Evidence& evidence, const Instance::Pointer& found);

/// Z3's finding as evidence, which relies on `assumes`. A counterexample is left to the caller.
Evidence evidence_from(const smt::Finding& finding, Method method,
                       std::vector<std::string> assumes);

/// With the limit on each obligation.
smt::Options proof_options(const Context& context);
/// `encoding-agrees` guards every proof that rests on `rules-agree`.
Evidence proof_evidence(const smt::Finding& finding, std::vector<std::string> assumes);

// The same as entries of the catalogue.

using Count = ByEffort<std::size_t>;

Check by_random(const Subject& subject, Count cases, std::size_t most);
Check by_enumeration(const Subject& subject, Count most);
/// The file of that name in smt/proofs.
Check by_proof(const std::string& name, const std::vector<std::string>& assumes = {});

}  // namespace gweiqi
