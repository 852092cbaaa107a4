#pragma once

#include "checks/campaign/cases/expectation.hpp"
#include "checks/campaign/reply.hpp"

namespace gweiqi {

struct Grade {
  std::optional<Fault> fault;
  /// The oracle could not check some part of the reply. That is no fault, and no pass either.
  bool unchecked = false;
};

/// Checks each field that the reply has. A wrong count comes first, since it points to the rules,
/// and then a wrong value, since it explains a wrong move.
Grade grade(const Request& request, const Reply& reply, const std::optional<Expected>& expected,
            const Oracle& oracle, const Rational& allowed);

}  // namespace gweiqi
