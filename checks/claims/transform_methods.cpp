#include "checks/claims/transform_methods.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <cmath>

#include "checks/claims/methods.hpp"
#include "model/language/difference.hpp"
#include "model/text/wording.hpp"
#include "properties/enumerate/enumeration.hpp"
#include "properties/generators/random_game.hpp"
#include "properties/generators/variations.hpp"
#include "properties/laws/transform_law.hpp"

namespace gweiqi {
namespace {

Variants sources_of(const Transform& transform) {
  return {.ko = {transform.from.ko},
          .owners = transform.from.owners,
          .fixed_start = !transform.from.free_start,
          .free_start = transform.from.free_start};
}

/// Records the counterexample, which must not be smaller than a size that the method has cleared.
void refute(Evidence& evidence, const Transform& transform, const Game& found) {
  // The replay has no limit, since the method has just been through this very game.
  refute(evidence, law::keeps_promise(transform, {}), sources_of(transform), found);
  GameSpec spec = evidence.counterexample->game->spec();
  if (spec.payoff.size() < found.size()) {
    throw InternalError("the " + name_of(evidence.method) + " method missed a smaller game");
  }
  // With its moves in order, a game reads the same whichever method found it.
  std::ranges::sort(spec.moves, {}, [](const Move& move) { return std::pair(move.from, move.to); });
  const Game game(std::move(spec));
  evidence.counterexample =
      Counterexample::of(game, explain(find_difference(transform, game).value()));
  evidence.max_vertices = game.size();
}

std::vector<std::string> reductions(const Transform& transform) {
  // Even among real payoffs, values are compared by way of thresholds.
  if (transform.preserves == Preserved::Plays && !only_passes_payoffs_on(transform)) {
    return {"relabelling"};
  }
  return {"relabelling", "order-invariance"};
}

/// Enough values for `count` payoffs to stand in any order with each other and with the constants.
std::vector<Rational> scale_for(const Transform& transform, std::size_t count) {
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

/// The game of fewest moves that breaks the claim, among those of one size.
std::optional<Game> first_breach(const Transform& transform, std::size_t size,
                                 const std::vector<Rational>& scale, const Budget& budget,
                                 std::uint64_t& cases) {
  const Enumeration games(size, sources_of(transform), scale.size(),
                          Enumeration::Labels::UpToIsomorphism, budget);
  for (std::uint64_t slot = 0; slot < games.slots(); ++slot) {
    const std::optional<Game> ranked = games.at(slot);
    if (!ranked) continue;
    budget.check();
    Game game =
        with_payoffs(*ranked, [&](const Rational& rank) { return scale[rank.get_num().get_ui()]; });
    if (find_difference(transform, game, budget)) return game;
    ++cases;
  }
  return std::nullopt;
}

/// A limit leaves the smaller sizes decided.
void stop_short(Evidence& evidence, const std::string& reason) {
  evidence.outcome = evidence.max_vertices > 0 ? Outcome::Held : Outcome::Unknown;
  (evidence.max_vertices > 0 ? evidence.scope : evidence.reason) =
      counted_vertices(evidence.max_vertices + 1) + ": " + reason;
}

/// Z3 reads the file with code of its own, and its findings are about that reading. This compares
/// it with the model's on random games. If a limit stops that, the evidence becomes unknown.
bool reading_is_checked(Evidence& evidence, const Transform& transform, const Context& context) {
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

Evidence test_transform(const Transform& transform, std::size_t games, std::size_t max_vertices,
                        const Context& context) {
  constexpr std::uint64_t kMostPlays = 300;
  constexpr std::uint64_t kWork = 100'000;  // A source with few plays can have a target with many.
  const auto law = [&](const Context& run) {
    return law::keeps_promise(transform, run.budget.with_work(kWork));
  };
  return by_random({.law = law, .variants = sources_of(transform)}, games, max_vertices,
                   kMostPlays)(context)
      .front();
}

Evidence enumerate_transform(const Transform& transform, std::size_t max_vertices,
                             double most_games, const Context& context) {
  Evidence evidence{
      .method = Method::Exhaustive, .outcome = Outcome::Held, .assumes = reductions(transform)};
  try {
    for (std::size_t size = 1; size <= max_vertices; evidence.max_vertices = size++) {
      const std::vector<Rational> scale =
          scale_for(transform, size + (transform.from.free_start ? 1 : 0));
      if (size > 1 && games_of_size(transform.from, size, scale.size()) > most_games) break;
      std::uint64_t cases = 0;
      const auto game = first_breach(transform, size, scale, context.budget, cases);
      evidence.cases += cases;
      if (game) {
        refute(evidence, transform, *game);
        break;
      }
    }
  } catch (const LimitReached& limit) {
    stop_short(evidence, std::string("stopped by ") + limit.what());
  }
  return evidence;
}

TransformSearch::TransformSearch(const Transform& transform)
    : transform_(transform),
      evidence_{.method = Method::BoundedSmt, .assumes = reductions(transform)} {
  evidence_.assumes.emplace_back("encoding-agrees");
}

const Evidence& TransformSearch::extend(std::size_t max_vertices, const Context& context) {
  if (evidence_.counterexample || evidence_.max_vertices >= max_vertices) return evidence_;
  if (evidence_.max_vertices == 0 && !reading_is_checked(evidence_, transform_, context)) {
    return evidence_;
  }
  const smt::Finding finding = smt::search_transform(transform_, evidence_.max_vertices + 1,
                                                     max_vertices, context.smt_options("bounded"));
  evidence_.cases += finding.queries;
  evidence_.max_vertices = finding.max_vertices;
  evidence_.outcome = Outcome::Held;
  evidence_.scope.clear();
  if (finding.game) {
    refute(evidence_, transform_, *finding.game);
  } else if (!finding.reason.empty()) {
    stop_short(evidence_, finding.reason);
  }
  return evidence_;
}

Evidence induct_on_transform(const Transform& transform, const Context& context,
                             smt::Argument* argument) {
  constexpr std::uint64_t kWork = 5'000'000;  // Z3 may never finish with a false obligation.
  smt::Options options = context.smt_options("induction");
  options.budget = options.budget.with_work(kWork);
  const smt::TransformProof proof =
      smt::prove_transform(transform, options, {.trim = argument != nullptr});
  Evidence evidence = evidence_from(proof.finding, Method::Induction, {"encoding-agrees"});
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
