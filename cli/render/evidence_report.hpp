// Evidence and counterexamples, as `verify` and `prove` both show them.
#pragma once

#include "checks/reports/json.hpp"
#include "checks/verdict/evidence.hpp"
#include "cli/render/text.hpp"

namespace gweiqi {

/// Two cells: the method, and what it found with its counts and bounds.
Row evidence_row(const Evidence& evidence);
Json evidence_json(const std::vector<Evidence>& evidence);

std::string counterexample_text(const Counterexample& counterexample, const std::string& indent);
/// The game object, or the claim's own kind of witness.
Json counterexample_json(const Counterexample& counterexample);

/// An object, from each "NAME=CHOICE".
Json givens_json(const std::vector<std::string>& givens);

}  // namespace gweiqi
