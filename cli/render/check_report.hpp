#pragma once

#include "checks/reports/check_json.hpp"

namespace gweiqi {

/// The report of `check` and `merge`.
std::string check_text(const CheckRun& run);

}  // namespace gweiqi
