#pragma once

#include "checks/claims/prove.hpp"
#include "cli/render/picture.hpp"

namespace gweiqi {

std::string prove_text(const ClaimFile& transform, const ProveOptions& options,
                       const TransformVerdict& result, const SavedFiles& saved);
std::string prove_json(const ClaimFile& transform, const TransformVerdict& result,
                       std::uint64_t seed, const SavedFiles& saved);

/// The source and the target of a refutation, with the plays that differ.
std::vector<Panel> refutation_panels(const TransformVerdict& result);

}  // namespace gweiqi
