#pragma once

#include <sched.h>

namespace gweiqi {

/// The cores that this process may use, which under Slurm or taskset is fewer than the machine has.
inline unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

}  // namespace gweiqi
