#pragma once

#include "cli/command.hpp"

namespace gweiqi {

Command verify_command();
Command check_command();
Command merge_command();
Command serve_command();
Command draw_command();
Command solve_command();
Command audit_command();
Command count_command();
Command judge_command();
Command prove_command();
Command transform_command();
Command generate_command();
Command referee_command();
Command kernel_command();

}  // namespace gweiqi
