#pragma once

#include "checks/claims/verify.hpp"

namespace gweiqi {

std::string claims_text(const std::vector<const Claim*>& claims, Effort effort);
std::string claims_json(const std::vector<const Claim*>& claims, Effort effort);

/// One line a claim, unless `in_detail`. A claim that did not pass always has its evidence.
std::string verify_text(const Verification& result, const Context& context, bool in_detail);
std::string verify_junit(const Verification& result, const Context& context);
std::string verify_json(const Verification& result, const Context& context);

}  // namespace gweiqi
