#include "cli/render/prove_report.hpp"

#include <gweiqi/game_file.hpp>

#include <fmt/format.h>

#include "cli/render/evidence_report.hpp"
#include "cli/terminal.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

std::string indented(const std::vector<std::string>& lines) {
  return "  " + joined(lines, "\n  ") + '\n';
}

bool has_fewest_vertices(const TransformVerdict& result) {
  return result.bound + 1 == result.difference->source.size();
}

/// A target has many moves, so its lists are broken after commas.
std::string game_text(const Game& game) {
  constexpr std::size_t kWidth = 86;
  std::vector<Row> rows;
  for (const Row& row : game_rows(game)) {
    std::string_view rest = row[1];
    for (std::string label = row[0]; !rest.empty(); label.clear()) {
      const std::size_t comma =
          rest.size() > kWidth ? rest.rfind(", ", kWidth) : std::string_view::npos;
      const std::size_t end = comma == std::string_view::npos ? rest.size() : comma + 2;
      rows.push_back({label, std::string(rest.substr(0, end))});
      rest.remove_prefix(end);
    }
  }
  return table(rows, "  ");
}

std::string refutation_text(const TransformVerdict& result) {
  const Difference& difference = *result.difference;
  std::string text = "\nsource\n" + game_text(difference.source) + "target\n" +
                     game_text(difference.target.game) + "difference\n" +
                     indented(explain(difference));
  if (const auto& best = result.best_plays; best && difference.kind != Difference::Kind::Value) {
    text += "values\n" + indented(explain_values(difference, best->source, best->target));
  }
  return text + "source as a game file\n" + indented({write_game(difference.source)});
}

std::string argument_text(const smt::Argument& argument) {
  const std::string how =
      argument.kind == smt::Argument::Kind::Bisimulation
          ? "The two games go in lock step. After each step"
          : fmt::format(
                "A strategy carries over to the target, looking {} ahead.\nAfter each source step",
                counted(argument.depth, "step"));
  return '\n' + how + ", for every source vertex x:\n" + indented(argument.invariant);
}

std::string conclusion(const ProveOptions& options, const TransformVerdict& result) {
  const auto verdict = [&](Colour colour) {
    return painted(colour, name_of(result.verdict)) + ": ";
  };
  switch (result.verdict) {
    case Verdict::Proved: return verdict(Colour::Green) + "the claim holds for games of every size";
    case Verdict::Refuted:
      return verdict(Colour::Red) + "a game of " +
             counted_vertices(result.difference->source.size()) + " breaks the claim" +
             (has_fewest_vertices(result) ? ", and none with fewer does"
                                          : "; a smaller one might too");
    case Verdict::Bounded:
      return verdict(Colour::Yellow) + "NOT PROVED. No game of up to " +
             counted_vertices(result.bound) + " breaks the claim, but a larger one may" +
             (result.bound < options.least_bound()
                  ? "\nThe search did not reach the " + counted_vertices(options.least_bound()) +
                        " that a bound needs"
                  : "");
    case Verdict::Tested:
      return verdict(Colour::Yellow) +
             "NOT PROVED. The evidence that was finished counts only as tests";
    case Verdict::Unknown: break;
  }
  return verdict(Colour::Yellow) + "NOT PROVED. No method came to a result";
}

Json difference_json(const Difference& difference, const std::optional<BestPlays>& best) {
  const Game& target = difference.target.game;
  Json json = {{"kind", name_of(difference.kind)},
               {"target", game_json(target)},
               {"source_play", nullptr},
               {"target_plays", Json::array()}};
  if (difference.source_play) {
    json["source_play"] = play_json(difference.source, *difference.source_play);
  }
  for (const Play& play : difference.target_plays) {
    json["target_plays"].push_back(play_json(target, play));
  }
  if (best) {
    json["source_value"] = play_payoff(difference.source, best->source).get_str();
    json["target_value"] = play_payoff(target, best->target).get_str();
    json["source_best_play"] = play_json(difference.source, best->source);
    json["target_best_play"] = play_json(target, best->target);
  }
  return json;
}

}  // namespace

std::string prove_text(const ClaimFile& transform, const ProveOptions& options,
                       const TransformVerdict& result, const SavedFiles& saved) {
  std::string text = fmt::format(
      "{}: from {} to {}, preserves {}\n", painted(Colour::Bold, printable(transform.name)),
      name_of(transform.from), name_of(transform.to), name_of(transform.preserves));
  std::vector<Row> rows;
  rows.reserve(result.evidence.size() + 1);
  for (const Evidence& evidence : result.evidence) rows.push_back(evidence_row(evidence));
  std::vector<std::string> premises;
  premises.reserve(result.relied_on.size());
  for (const Decision& premise : result.relied_on) {
    premises.push_back(premise.claim->id + " (" + name_of(premise.verdict) + ")");
  }
  if (!premises.empty()) rows.push_back({"relies on", joined(premises, ", ")});
  text += table(rows, "  ");
  if (result.difference) text += refutation_text(result) + table(saved_rows(saved), "  ");
  if (result.argument) text += argument_text(*result.argument);
  return text + '\n' + warnings_text(result.warnings) + conclusion(options, result) + '\n';
}

std::string prove_json(const ClaimFile& transform, const TransformVerdict& result,
                       std::uint64_t seed, const SavedFiles& saved) {
  Json report = {{"transform", transform.name},
                 {"preserves", name_of(transform.preserves)},
                 {"verdict", name_of(result.verdict)},
                 {"seed", seed},
                 {"evidence", evidence_json(result.evidence)},
                 {"relied_on", Json::array()},
                 {"warnings", result.warnings}};
  for (const Decision& premise : result.relied_on) {
    report["relied_on"].push_back({{"id", premise.claim->id},
                                   {"verdict", name_of(premise.verdict)},
                                   {"evidence", evidence_json(premise.evidence)}});
  }
  if (result.verdict == Verdict::Bounded) report["max_vertices"] = result.bound;
  if (const auto& argument = result.argument) {
    report["proof"] = {{"argument", name_of(argument->kind)},
                       {"depth", argument->depth},
                       {"invariant", argument->invariant}};
  }
  if (const auto& difference = result.difference) {
    report["counterexample"] = game_json(difference->source);
    report["fewest_vertices"] = has_fewest_vertices(result);
    report["difference"] = difference_json(*difference, result.best_plays);
    report["explanation"] = explain(*difference);
    for (const Row& row : saved_rows(saved)) report[row[0]] = row[1];
  }
  return report_line(report);
}

std::vector<Panel> refutation_panels(const TransformVerdict& result) {
  const Difference& difference = *result.difference;
  const Game& source = difference.source;
  const Game& target = difference.target.game;
  if (const auto& best = result.best_plays;
      best && play_payoff(source, best->source) != play_payoff(target, best->target)) {
    return {Panel::with_best_play(source, "source", best->source),
            Panel::with_best_play(target, "target", best->target)};
  }
  const std::vector<Play>& plays = difference.target_plays;
  return {
      {source, "source", difference.source_play, "has the play "},
      {target, "target", plays.empty() ? std::nullopt : std::optional(plays[0]), "has the play "}};
}

}  // namespace gweiqi
