#pragma once

#include "checks/referee/referee.hpp"

namespace gweiqi {

/// `sgf_path` is where the witness was saved, if it was.
std::string referee_text(const RefereeOptions& options, const RefereeReport& report,
                         const std::string& sgf_path);
std::string referee_json(const RefereeOptions& options, const RefereeReport& report);
/// Requires a witness.
std::string referee_sgf(const RefereeReport& report);

}  // namespace gweiqi
