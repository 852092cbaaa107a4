#pragma once

#include "checks/process/process_table.hpp"

namespace gweiqi {

/// Decides how long to wait for one line, from occasional looks at a process tree. Only the first
/// look fixes where CPU time counts from, so a prompt answer costs no look, and errors are lenient.
class ReplyTimeout {
 public:
  enum class Finding { None, OutOfCpu, Asleep, Backstop };

  explicit ReplyTimeout(double cpu_seconds) : cpu_limit_(cpu_seconds) {}

  /// Seconds from the start, or from the last look, to the next.
  double interval() const;
  Finding look(double seconds_since_last, const TreeUsage& usage);

  double seconds_waited() const { return waited_; }
  double seconds_asleep() const { return asleep_; }

 private:
  double cpu_limit_;
  int looks_ = 0;
  double cpu_at_start_ = 0;
  double cpu_at_last_ = 0;
  double waited_ = 0;
  double asleep_ = 0;
};

}  // namespace gweiqi
