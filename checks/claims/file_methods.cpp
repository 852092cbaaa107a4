#include "checks/claims/file_methods.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <cmath>

#include <rapidcheck.h>

#include "checks/claims/game_domain.hpp"
#include "model/language/difference.hpp"
#include "model/text/wording.hpp"
#include "properties/generators/random_game.hpp"
#include "properties/generators/variations.hpp"

namespace gweiqi {
namespace {

Variants sources_of(const ClaimFile& transform) {
  return {.ko = {transform.from.ko},
          .owners = transform.from.owners,
          .fixed_start = !transform.from.free_start,
          .free_start = transform.from.free_start};
}

std::vector<std::string> reductions(const ClaimFile& transform) {
  // Even among real payoffs, values are compared by way of thresholds.
  if (transform.preserves == Preserved::Plays && !only_passes_payoffs_on(transform)) {
    return {"rules-agree", "relabelling"};
  }
  return {"rules-agree", "relabelling", "order-invariance"};
}

/// Enough values for `count` payoffs to stand in any order with each other and with the constants.
std::vector<Rational> scale_for(const ClaimFile& transform, std::size_t count) {
  if (only_passes_payoffs_on(transform)) return {0, 1};
  const std::vector<Rational> constants = constants_of(transform);
  std::vector<Rational> scale;
  for (std::size_t gap = 0; gap <= constants.size(); ++gap) {
    const Rational low = gap > 0             ? constants[gap - 1]
                         : constants.empty() ? Rational(-1)
                                             : Rational(constants[0] - (count + 1));
    const Rational high = gap < constants.size() ? constants[gap] : Rational(low + (count + 1));
    if (gap > 0) scale.push_back(low);
    for (std::size_t i = 1; i <= count; ++i) {
      scale.emplace_back(low + (high - low) * i / (count + 1));
    }
  }
  return scale;
}

/// Labelled games over the ways to label one, which is close enough to choose what to attempt.
double games_of_size(const GameClass& games, double vertices, double levels) {
  return std::pow(games.owners ? 4 : 2, vertices * (vertices - 1)) * std::pow(levels, vertices) *
         (games.free_start ? levels : vertices) / std::tgamma(vertices + 1);
}

/// The transform keeps the promise of its `preserves` line, with at most `work` for each game.
GameLaw promise_of(const ClaimFile& transform, std::uint64_t work = Budget().work) {
  const Law law = [&transform, work](const Game& game, const Budget& budget) {
    if (const auto difference = find_difference(transform, game, budget.with_work(work))) {
      RC_FAIL(joined(explain(*difference), "\n"));
    }
  };
  const auto scale = [&transform](std::size_t size) {
    return scale_for(transform, size + (transform.from.free_start ? 1 : 0));
  };
  return {.law = [law](const Context&) { return law; },
          .variants = sources_of(transform),
          .max_plays = 300,
          .scale = scale};
}

/// Z3 reads the file with code of its own, and its findings are about that reading. This compares
/// it with the model's on random games. If a limit stops that, the evidence becomes unknown.
bool reading_is_checked(Evidence& evidence, const ClaimFile& transform, const Context& context) {
  constexpr std::uint64_t kGames = 20;
  const GameOptions options{.variants = sources_of(transform), .max_vertices = 4};
  const std::vector<Rational> scale = scale_for(transform, 2);
  std::vector<Game> sources;
  for (std::uint64_t index = 0; index < kGames; ++index) {
    Random random(context.seed, index);
    const auto any_payoff = [&](const Rational&) { return random.pick(scale); };
    sources.push_back(with_payoffs(uniform_game(random, options), any_payoff));
  }
  try {
    if (smt::reads_as_model(transform, sources, context.budget)) return true;
  } catch (const LimitReached& limit) {
    evidence.outcome = Outcome::Unknown;
    evidence.reason = std::string("stopped by ") + limit.what();
    return false;
  }
  throw InternalError("Z3 and the model read " + in_quotes(transform.name) + " differently");
}

}  // namespace

Evidence test_transform(const ClaimFile& transform, std::size_t games, std::size_t max_vertices,
                        const Context& context) {
  constexpr std::uint64_t kWork = 100'000;  // A source with few plays can have a target with many.
  return test_at_random(promise_of(transform, kWork)(context), games, max_vertices, context);
}

Evidence enumerate_transform(const ClaimFile& transform, std::size_t max_vertices,
                             double most_games, const Context& context) {
  const GameLaw promise = promise_of(transform);
  std::size_t most = 1;
  while (most < max_vertices &&
         games_of_size(transform.from, most + 1, promise.scale(most + 1).size()) <= most_games) {
    ++most;
  }
  Domain domain = promise(context);
  domain.reductions = reductions(transform);
  return enumerate(domain, most, context.budget);
}

TransformSearch::TransformSearch(const ClaimFile& transform)
    : transform_(transform),
      evidence_{.method = Method::BoundedSmt, .assumes = reductions(transform)} {
  evidence_.assumes.emplace_back("encoding-agrees");
}

const Evidence& TransformSearch::extend(std::size_t max_vertices, const Context& context) {
  if (evidence_.counterexample || evidence_.max_vertices >= max_vertices) return evidence_;
  if (evidence_.max_vertices == 0 && !reading_is_checked(evidence_, transform_, context)) {
    return evidence_;
  }
  smt::Finding finding = smt::search_transform(transform_, evidence_.max_vertices + 1, max_vertices,
                                               context.smt_options("bounded"));
  finding.queries += evidence_.cases;
  evidence_ = evidence_from(finding, Method::BoundedSmt, evidence_.assumes);
  if (!finding.game) return evidence_;
  refute(evidence_, promise_of(transform_).instance(*finding.game, context));
  if (evidence_.counterexample->size[0] < finding.game->size()) {
    throw InternalError("Z3 missed a smaller counterexample");
  }
  return evidence_;
}

Evidence induct_on_transform(const ClaimFile& transform, const Context& context,
                             smt::Argument* argument) {
  constexpr std::uint64_t kWork = 5'000'000;  // Z3 may never finish with a false obligation.
  smt::Options options = context.smt_options("induction");
  options.budget = options.budget.with_work(kWork);
  const smt::TransformProof proof =
      smt::prove_transform(transform, options, {.trim = argument != nullptr});
  Evidence evidence =
      evidence_from(proof.finding, Method::Induction, {"rules-agree", "encoding-agrees"});
  if (evidence.outcome != Outcome::Held || !reading_is_checked(evidence, transform, context)) {
    return evidence;
  }
  const bool stutters = proof.argument.kind == smt::Argument::Kind::Simulation;
  evidence.scope = name_of(proof.argument.kind);
  if (stutters) evidence.assumes.emplace_back("termination");
  if (argument != nullptr) *argument = proof.argument;
  return evidence;
}

}  // namespace gweiqi
