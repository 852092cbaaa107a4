#include "engine/audit/audit.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>

#include "cli/commands/commands.hpp"
#include "cli/commands/shared_options.hpp"
#include "cli/render/game_reports.hpp"
#include "cli/terminal.hpp"
#include "model/text/text_file.hpp"

namespace gweiqi {
namespace {

ExitStatus run_audit(const Arguments& arguments) {
  const std::string path = arguments.text("CERTIFICATE");
  if (path == "-" && arguments.text("GAME") == "-") {
    throw InputError("the game and the certificate cannot both be standard input");
  }
  const Game game = read_game(arguments.text("GAME"));
  const Audit result = audit(game, read_text(path));
  print(arguments.has("--json") ? audit_json(result) : audit_text(result, origin_of(path)));
  return result.valid() ? ExitStatus::Passed : ExitStatus::Failed;
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "Check a certificate of a game's value, with no search",
          .example = "gweiqi solve go.json --certificate go.cert && gweiqi audit go.json go.cert",
          .options = {kGameArgument,
                      {"CERTIFICATE", "", "A file from solve --certificate, or -"},
                      kJsonOption},
          .run = run_audit};
}

}  // namespace gweiqi
