// Ends the program with exit 3 where a limit strikes in code that cannot report it: inside GMP,
// Graphviz or Z3, or while input is being read.
#pragma once

namespace gweiqi {

/// From now on, a crash or an exit for want of memory is reported as the limit that it is. With
/// `json`, the report goes to standard output too.
void catch_lack_of_memory(bool json);
/// Call it once the result is out.
void allow_exit();

/// Whether an allocation has failed on this thread, or the next large one would.
bool memory_has_run_out();

/// Ends the program after that many seconds, or never if they are 0.
void end_after(double seconds);

}  // namespace gweiqi
