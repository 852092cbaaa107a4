#include "checks/process/reply_timeout.hpp"

#include <algorithm>

namespace gweiqi {

double ReplyTimeout::interval() const {
  return std::clamp(std::max(std::min(cpu_limit_ / 8, 0.1), waited_ / 8), 0.02, 0.25);
}

ReplyTimeout::Finding ReplyTimeout::look(double seconds_since_last, const TreeUsage& usage) {
  // A longer gap means that the harness itself stood still, as after Ctrl-Z.
  const double seconds = std::min(seconds_since_last, 1.0);
  waited_ += seconds;
  asleep_ = usage.runnable || usage.cpu_seconds != cpu_at_last_ ? 0 : asleep_ + seconds;

  // A process that ends during a look can be missed or counted twice, so each end of the span
  // takes the more lenient of two looks.
  if (++looks_ <= 2) cpu_at_start_ = std::max(cpu_at_start_, usage.cpu_seconds);
  const double used = std::min(cpu_at_last_, usage.cpu_seconds) - cpu_at_start_;
  cpu_at_last_ = usage.cpu_seconds;

  if (used > cpu_limit_) return Finding::OutOfCpu;
  if (asleep_ > cpu_limit_ + 1) return Finding::Asleep;
  if (waited_ > 20 * cpu_limit_ + 30) return Finding::Backstop;
  return Finding::None;
}

}  // namespace gweiqi
