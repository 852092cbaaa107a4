#include <fmt/format.h>

#include "checks/claims/catalogue.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/shared_options.hpp"
#include "cli/render/verify_report.hpp"
#include "cli/terminal.hpp"
#include "model/core/cores.hpp"

namespace gweiqi {
namespace {

ExitStatus run_verify(const Arguments& arguments) {
  std::vector<const Claim*> claims;
  for (const std::string& id : arguments.list("CLAIM")) claims.push_back(&claim_named(id));
  if (claims.empty()) {
    for (const Claim& claim : catalogue()) claims.push_back(&claim);
  }
  const std::string effort = arguments.choice("--effort", {"default", "quick", "deep"});
  const Context context{
      .seed = seed_of(arguments),
      .effort = effort == "quick"  ? Effort::Quick
                : effort == "deep" ? Effort::Deep
                                   : Effort::Default,
      .budget = budget_of(arguments),
      .export_prefix = arguments.has("--export-smt") ? arguments.text("--export-smt") + '/' : ""};
  if (arguments.has("--list")) {
    print((arguments.has("--json") ? claims_json : claims_text)(claims, context.effort));
    return ExitStatus::Passed;
  }
  const Verification result =
      verify(claims, context, jobs_of(arguments, usable_cores()),
             [](const Claim& claim, std::size_t done, std::size_t total) {
               show_progress(fmt::format("{} of {} checks: {}", done + 1, total, claim.id));
             });
  print((arguments.has("--json") ? verify_json : verify_text)(result, context));
  return result.status;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Decide the claims by random testing, enumeration, bounded SMT and induction",
          .example = "gweiqi verify length-bound ko-irrelevant --effort quick",
          .options = {{"CLAIM", "", "Only these claims, and those that they rely on",
                       Option::Count::Many},
                      {"--list", "", "List the claims without deciding them"},
                      {"--effort", "E", "quick, default or deep"},
                      kSeedOption,
                      {"--jobs", "N", "Threads (default: one a core)"},
                      kExportOption,
                      kJsonOption},
          .run = run_verify};
}

}  // namespace gweiqi
