// Runs RapidCheck properties with explicit parameters. RC_PARAMS is never read, since a setting
// such as max_success=0 would leave a failing property green. Any thread may call these.
#pragma once

#include <gweiqi/budget.hpp>

#include <functional>
#include <optional>

namespace gweiqi {

/// What a failed assertion in `property` says, a line an entry; or nothing if it holds.
std::optional<std::vector<std::string>> failure_of(const std::function<void()>& property);

struct RandomRun {
  std::uint64_t held = 0;
  std::uint64_t undecided = 0;
  std::string limit;  ///< The latest limit that left a case undecided or cut the run short.
  bool failed = false;
};

/// Has RapidCheck run `property`, which draws its own input with `*generator`, and shrink a
/// failure. The last call that fails is the shrunk case, so a property that wants its input back
/// keeps it then.
RandomRun run_property(const std::function<void()>& property, std::uint64_t seed,
                       std::uint64_t cases, const Budget& budget);

}  // namespace gweiqi
