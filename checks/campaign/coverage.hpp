#pragma once

#include <array>
#include <map>

#include "checks/campaign/cases/case_source.hpp"
#include "checks/campaign/reply.hpp"

namespace gweiqi {

/// What a campaign covered.
struct Coverage {
  /// The games whose reply was checked in full, a failing one included.
  std::array<std::uint64_t, kStages> stages{};
  std::map<std::string, std::uint64_t> oracles;
  std::map<std::string, std::uint64_t> fields;  ///< How often each field of a reply was checked.
  std::size_t max_vertices = 0;

  std::uint64_t unknown = 0;    ///< The solver gave up.
  std::uint64_t unchecked = 0;  ///< The game was too large for the oracle.
  std::string first_unknown;    ///< The solver's reason.

  /// Saved failures come on top of a campaign, so they are not among these.
  std::uint64_t games() const;
  std::uint64_t in(Stage stage) const { return stages[static_cast<int>(stage)]; }

  void count(const Case& checked, const Reply& reply);
  Coverage& operator+=(const Coverage& later);
};

}  // namespace gweiqi
