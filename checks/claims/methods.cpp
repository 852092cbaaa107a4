#include "checks/claims/methods.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/game_file.hpp>

#include "model/text/wording.hpp"
#include "properties/enumerate/enumeration.hpp"
#include "properties/generators/variations.hpp"
#include "properties/shrink/simpler_games.hpp"

namespace gweiqi {

void refute(Evidence& evidence, const Law& law, const Variants& variants, const Game& found) {
  const auto failure = [&](const Game& game) -> std::optional<std::vector<std::string>> {
    try {
      return failure_of([&] { law(game); });
    } catch (const LimitReached&) {
      return std::nullopt;
    }
  };
  if (!failure(found)) {
    throw InternalError("the counterexample " + write_game(found) +
                        " fails its replay in the model");
  }
  const GameOptions options{
      .variants = variants, .max_vertices = found.size(), .fractions = true, .history = true};
  Game game =
      shrunk(found, options, [&](const Game& candidate) { return failure(candidate).has_value(); });
  if (failure(lettered(game))) game = lettered(game);
  evidence.outcome = Outcome::Refuted;
  evidence.counterexample =
      Counterexample::of(game, failure(game).value_or(std::vector<std::string>()));
}

namespace {

/// A counterexample that was found in time must not be lost to the deadline in its replay.
void refute(Evidence& evidence, const Subject& subject, Context context, const Game& found) {
  context.budget = {};
  gweiqi::refute(evidence, subject.law(context), subject.variants, found);
}

std::vector<std::string> reductions(Payoffs payoffs) {
  if (payoffs == Payoffs::Levels) return {};
  if (payoffs == Payoffs::Ignored) return {"relabelling"};
  return {"relabelling", "order-invariance"};
}

void enumerate(const Subject& subject, std::size_t max_vertices, const Context& context,
               Evidence& evidence) {
  const Law law = subject.law(context);
  const bool labelled = subject.payoffs == Payoffs::Levels;
  const std::size_t levels = labelled ? 3 : subject.payoffs == Payoffs::WinLoss ? 2 : 1;
  for (std::size_t size = 1; size <= max_vertices; evidence.max_vertices = size++) {
    const Enumeration games(
        size, subject.variants, levels,
        labelled ? Enumeration::Labels::All : Enumeration::Labels::UpToIsomorphism, context.budget);
    for (std::uint64_t slot = 0; slot < games.slots(); ++slot) {
      const std::optional<Game> game = games.at(slot);
      if (!game) continue;
      context.budget.check();
      if (failure_of([&] { law(*game); })) return refute(evidence, subject, context, *game);
      ++evidence.cases;
    }
  }
  evidence.outcome = Outcome::Held;
}

}  // namespace

Subject about(void (*law)(const Game&, const Machine&), Variants variants, Payoffs payoffs) {
  const auto bound = [law](const Context& context) -> Law {
    return [law, machine = context.machine](const Game& game) { law(game, *machine); };
  };
  return {.law = bound, .variants = std::move(variants), .payoffs = payoffs};
}

Check by_random(const Subject& subject, Count cases, std::size_t max_vertices,
                std::uint64_t max_plays) {
  return [=](const Context& context) -> std::vector<Evidence> {
    const Law law = subject.law(context);
    const GameOptions options{.variants = subject.variants,
                              .max_vertices = max_vertices,
                              .fractions = true,
                              .history = subject.history,
                              .max_plays = max_plays};
    Evidence evidence{.method = Method::Random, .scope = subject.scope};
    const auto measured = [&](const Game& game) {
      law(game);
      evidence.max_vertices = std::max(evidence.max_vertices, game.size());
    };
    std::optional<Game> found;
    const RandomRun run =
        run_law(measured, options, context.seed, cases.at(context.effort), context.budget, found);
    evidence.cases = run.held;
    if (found) {
      refute(evidence, subject, context, *found);
    } else if (run.undecided > 0) {
      evidence.reason = counted(run.undecided, "game") + " stopped by " + run.limit;
    } else {
      evidence.outcome = Outcome::Held;
    }
    return {evidence};
  };
}

Check by_enumeration(const Subject& subject, Count max_vertices) {
  return [=](const Context& context) -> std::vector<Evidence> {
    Evidence evidence{.method = Method::Exhaustive,
                      .assumes = reductions(subject.payoffs),
                      .scope = subject.scope,
                      .partial = subject.partial};
    try {
      enumerate(subject, max_vertices.at(context.effort), context, evidence);
    } catch (const LimitReached& limit) {
      evidence.reason = std::string("stopped by ") + limit.what();
    }
    return {evidence};
  };
}

Check by_bounded_smt(const Subject& subject, smt::Breach breach, Count max_vertices) {
  return [=](const Context& context) -> std::vector<Evidence> {
    const smt::Finding finding = smt::bounded_search(
        breach, subject.variants, max_vertices.at(context.effort), context.smt_options("bounded"));
    std::vector<std::string> assumes =
        reductions(subject.payoffs == Payoffs::WinLoss ? Payoffs::WinLoss : Payoffs::Ignored);
    assumes.emplace_back("encoding-agrees");
    Evidence evidence = evidence_from(finding, Method::BoundedSmt, std::move(assumes));
    if (finding.game) refute(evidence, subject, context, *finding.game);
    return {evidence};
  };
}

Check by_induction(smt::Proof proof, std::vector<std::string> assumes) {
  assumes.emplace_back("encoding-agrees");
  return [=](const Context& context) -> std::vector<Evidence> {
    constexpr std::uint64_t kWork = 20'000'000;  // Z3 may never finish with a false obligation.
    smt::Options options = context.smt_options("induction");
    options.budget = options.budget.with_work(kWork);
    return {evidence_from(smt::prove(proof, options), Method::Induction, assumes)};
  };
}

Evidence evidence_from(const smt::Finding& finding, Method method,
                       std::vector<std::string> assumes) {
  return {.method = method,
          .outcome = finding.kind == smt::Finding::Kind::Holds ? Outcome::Held : Outcome::Unknown,
          .cases = finding.queries,
          .max_vertices = finding.max_vertices,
          .assumes = std::move(assumes),
          .reason = finding.reason};
}

}  // namespace gweiqi
