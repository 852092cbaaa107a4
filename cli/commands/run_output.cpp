#include "cli/commands/run_output.hpp"

#include "cli/render/junit.hpp"
#include "cli/terminal.hpp"
#include "model/text/text_file.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {

ExitStatus deliver(const RunOutput& output, const Arguments& arguments) {
  // Text comes first, so that a file that cannot be written loses nothing. JSON comes last, since
  // an error would add a second object.
  if (!arguments.has("--json")) print(output.text);
  if (arguments.has("--junit")) {
    write_file(
        arguments.text("--junit"),
        junit_report(output.command, {{joined(output.subject, " "), exit_status(output.verdict),
                                       name_of(output.verdict), output.text, seconds_running()}}));
  }
  if (arguments.has("--json")) print(output.json);
  return exit_status(output.verdict);
}

}  // namespace gweiqi
