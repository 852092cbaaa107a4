#include "checks/claims/prove.hpp"

#include "cli/commands/commands.hpp"
#include "cli/commands/shared_options.hpp"
#include "cli/render/prove_report.hpp"
#include "cli/terminal.hpp"
#include "model/language/read_claim.hpp"

namespace gweiqi {
namespace {

constexpr double kUsualSeconds = 120;
constexpr std::size_t kMostVertices = 16;

ExitStatus run_prove(const Arguments& arguments) {
  limit_reading(arguments);
  const bool bounded_will_do = arguments.choice("--require", {"proved", "bounded"}) == "bounded";
  ProveOptions options{.required = bounded_will_do ? Verdict::Bounded : Verdict::Proved,
                       .progress = show_progress};
  if (arguments.has("--max-vertices")) {
    options.max_vertices = arguments.number("--max-vertices", 0, 1, kMostVertices);
  }
  const ClaimFile transform = read_claim(arguments.text("TRANSFORM"));
  const Context context{
      .seed = arguments.number("--seed", 0),
      .effort = Effort::Quick,
      .budget = budget_of(arguments).within(arguments.seconds("--time-limit", kUsualSeconds)),
      .export_prefix = arguments.has("--export-smt") ? arguments.text("--export-smt") + '/' : ""};
  const TransformVerdict result = prove(transform, options, context);
  SavedFiles saved;
  if (result.difference) {
    saved = save_with_picture(
        arguments.text("--failures", ".gweiqi/refutations"), transform.name,
        {result.difference->source}, refutation_panels(result),
        std::clamp(arguments.seconds("--time-limit", kUsualSeconds) - seconds_running(), 1.0,
                   10.0));
  }
  print(arguments.has("--json") ? prove_json(transform, result, context.seed, saved)
                                : prove_text(transform, options, result, saved));
  return result.status;
}

}  // namespace

Command prove_command() {
  return {
      .name = "prove",
      .summary =
          "Prove a transform's claim for every size, or find the smallest game that breaks it",
      .example = "gweiqi prove flip-tag",
      .options = {kTransformArgument,
                  {"--max-vertices", "N",
                   "Search source games of up to N vertices (default 5, or 4 with a proof)"},
                  {"--require", "VERDICT", "What exit 0 takes: proved (default) or bounded"},
                  {"--time-limit", "S", "Report what is known after S seconds (default 120)"},
                  {"--seed", "N", "Fixes the random games (default 0)"},
                  {"--failures", "DIR", "Save a counterexample here (default .gweiqi/refutations)"},
                  kMemoryOption,
                  kExportOption,
                  kJsonOption},
      .run = run_prove};
}

}  // namespace gweiqi
