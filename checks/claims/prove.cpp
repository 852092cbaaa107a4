#include "checks/claims/prove.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/reference.hpp>

#include <fmt/format.h>

#include <algorithm>

#include "checks/claims/file_methods.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

constexpr std::size_t kRandomGames = 300;
constexpr std::size_t kRandomVertices = 7;
constexpr double kEnumeratedVertices = 20'000;  // Games of one size, times the transform's tags.
constexpr std::size_t kBeforeProving = 4;  // The last sizes take long, and a proof covers them.

Budget part_of(const Budget& budget, double share) {
  const std::chrono::duration<double> left = budget.deadline - Budget::Clock::now();
  return budget.within(left.count() * share);
}

class Prover {
 public:
  Prover(const ClaimFile& transform, const ProveOptions& options, const Context& context)
      : transform_(transform), options_(options), context_(context), search_(transform) {}

  TransformVerdict run() && {
    warn_of_idle_lines();
    gather_evidence();
    if (witness() == nullptr) check_premises();
    result_.verdict = verdict_of(result_.evidence);
    if (result_.verdict != Verdict::Proved) result_.argument.reset();
    if (witness() != nullptr) describe(*witness()->game);
    for (const Evidence& evidence : result_.evidence) {
      if (evidence.outcome == Outcome::Unknown || evidence.method == Method::Random ||
          evidence.unfounded)
        continue;
      const std::size_t clear =
          evidence.counterexample ? evidence.counterexample->size[0] - 1 : evidence.max_vertices;
      result_.bound = std::max(result_.bound, clear);
    }
    if (witness() != nullptr && result_.bound >= witness()->size[0]) {
      throw InternalError("two searches disagree on the size of the smallest counterexample");
    }
    result_.status = exit_status(result_.verdict, options_.required);
    if (result_.verdict == Verdict::Bounded && result_.bound < options_.least_bound()) {
      result_.status = ExitStatus::Undecided;
    }
    return std::move(result_);
  }

 private:
  const Counterexample* witness() const { return smallest_counterexample(result_.evidence); }

  /// A stage may take `share` of the time that is left for searching.
  Context stage(const std::string& name, double share) const {
    if (options_.progress) options_.progress(name);
    Context context = context_;
    context.budget = part_of(searching_, share);
    if (!context.export_prefix.empty()) context.export_prefix += transform_.name;
    return context;
  }

  void warn_of_idle_lines() {
    constexpr std::uint64_t kWork = 200'000;
    const Budget budget = stage("move lines", 0.1).budget.with_work(kWork);
    for (const auto& [index, applies] : smt::idle_lines(transform_, {.budget = budget})) {
      const MoveLine& line = transform_.moves[index];
      result_.warnings.push_back(
          fmt::format("line {} {}: {}", line.line,
                      applies ? "can never apply, since no move leads to " +
                                    printable(transform_.tags[line.from.tag].name)
                              : "can never apply",
                      printable(line.text)));
    }
  }

  void gather_evidence() {
    std::vector<Evidence>& evidence = result_.evidence;
    const std::size_t most = options_.max_vertices.value_or(kUsualVertices);
    const double games = kEnumeratedVertices / static_cast<double>(transform_.tags.size());
    evidence.push_back(
        enumerate_transform(transform_, most, games, stage("every small game", 0.1)));
    evidence.push_back(
        test_transform(transform_, kRandomGames,
                       std::min(options_.max_vertices.value_or(kRandomVertices), kRandomVertices),
                       stage("random games", 0.1)));
    const std::size_t by_z3 = evidence.size();
    evidence.push_back(
        search_.extend(std::min(most, kBeforeProving), stage("Z3 on small games", 0.3)));
    if (witness() == nullptr) {
      evidence.push_back(induct_on_transform(transform_, stage("a proof for any size", 0.5),
                                             &result_.argument.emplace()));
    }
    const bool proved =
        evidence.back().method == Method::Induction && evidence.back().outcome == Outcome::Held;
    if (!proved || options_.max_vertices) {
      evidence[by_z3] = search_.extend(most, stage("Z3 on larger games", 1));
    }
    // A random game seldom fails in the simplest way, so among equals it is the last choice.
    std::rotate(evidence.begin() + 1, evidence.begin() + 2, evidence.begin() + 3);
  }

  void describe(const Game& source) {
    constexpr Budget kEnough{.work = 2'000'000};
    const Difference& found =
        result_.difference.emplace(find_difference(transform_, source).value());
    if (found.kind == Difference::Kind::Value) {
      result_.best_plays = {*found.source_play, found.target_plays[0]};
      return;
    }
    try {
      result_.best_plays = {Reference(found.source, kEnough).best_play(),
                            Reference(found.target.game, kEnough).best_play()};
    } catch (const LimitReached&) {
      // The plays differ, whatever the values are.
    }
  }

  /// As in `verify`, evidence counts only if what it assumes holds in this very run.
  void check_premises() {
    if (options_.progress) options_.progress("the claims that the evidence relies on");
    const Claim claim{.id = "the transform",
                      .required = options_.required,
                      .checks = {[&](const Context&) { return result_.evidence; }}};
    std::vector<Decision> decisions = verify({&claim}, context_).decisions;
    for (const Decision& decision : decisions) {
      if (!decision.fault.empty()) throw InternalError(decision.fault);
    }
    result_.evidence = std::move(decisions.front().evidence);
    result_.relied_on.assign(decisions.begin() + 1, decisions.end());
  }

  const ClaimFile& transform_;
  const ProveOptions& options_;
  const Context& context_;
  Budget searching_ = part_of(context_.budget, 0.75);  // The rest is for check_premises().
  TransformSearch search_;
  TransformVerdict result_;
};

}  // namespace

TransformVerdict prove(const ClaimFile& transform, const ProveOptions& options,
                       const Context& context) {
  return Prover(transform, options, context).run();
}

}  // namespace gweiqi
