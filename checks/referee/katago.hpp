// KataGo's extensions of GTP. It has no is_legal, and its play tolerates ko and suicide on purpose,
// but the policy that kata-raw-nn prints is NAN at the moves that its rules forbid.
#pragma once

#include "checks/referee/gtp_engine.hpp"

namespace gweiqi {

/// From a reply to kata-raw-nn, whether each point is a legal move. Empty unless the reply has a
/// policy for exactly so many points.
std::optional<std::vector<bool>> legal_by_policy(const GtpReply& reply, std::size_t points);

/// What kata-get-rules says. An engine without that command has none of these.
struct KataRules {
  /// The first pass takes a button and lifts every ko ban, as in none of the eight rule sets.
  bool has_button = false;
  /// Why final_score is not the plain area of the board, if it is not.
  std::string other_scoring;
};
KataRules kata_rules(GtpEngine& engine);

}  // namespace gweiqi
