#include "checks/claims/theory_methods.hpp"

#include <gweiqi/error.hpp>

#include <numeric>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

Trial trial_of(const Topic& topic, const Context& context) {
  return [&](Choices& choices) {
    context.budget.check();
    topic.trial(choices, *context.theory);
  };
}

void set_size(Evidence& evidence, const Topic& topic, std::size_t size) {
  evidence.scope = topic.sizes;
  if (topic.sizes.empty()) {
    evidence.max_vertices = size;
  } else {
    evidence.scope.replace(topic.sizes.find("{}"), 2, grouped(size));
  }
  if (evidence.method == Method::Random || topic.limits.empty()) return;
  evidence.scope += (topic.sizes.empty() ? "" : ", ") + topic.limits;
}

/// Records the sequence's structure as the counterexample, once it is shrunk, built anew and has
/// failed the law again.
void refute(Evidence& evidence, const Topic& topic, const Trial& trial,
            const ChoiceSequence& found) {
  const ChoiceSequence sequence = shrunk(found, topic.least, trial);
  Choices replayed(sequence);
  const auto failure = failure_of([&] { trial(replayed); });
  Choices shown(sequence);
  Description description = topic.describe(shown);
  if (!failure) throw InternalError("a counterexample fails its replay: " + description.json);
  description.lines.insert(description.lines.end(), failure->begin(), failure->end());
  const std::vector<std::size_t> choices = shown.used().choices;
  evidence.outcome = Outcome::Refuted;
  evidence.scope.clear();
  evidence.counterexample =
      description.game
          ? Counterexample::of(*description.game, description.lines)
          : Counterexample{.json = description.json,
                           .explanation = description.lines,
                           .size = {sequence.size, std::reduce(choices.begin(), choices.end())}};
}

/// Counts its cases in the evidence, and gives a sequence that fails, if it meets one.
using Search = std::function<std::optional<ChoiceSequence>(const Trial&, Effort, Evidence&)>;

Check exhaustively(const Topic& topic, const Search& search) {
  return [=](const Context& context) -> std::vector<Evidence> {
    Evidence evidence{.method = Method::Exhaustive};
    const Trial trial = trial_of(topic, context);
    try {
      if (const std::optional<ChoiceSequence> found = search(trial, context.effort, evidence)) {
        refute(evidence, topic, trial, *found);
      } else {
        evidence.outcome = Outcome::Held;
      }
    } catch (const LimitReached& limit) {
      evidence.reason = std::string("stopped by ") + limit.what();
    }
    return {evidence};
  };
}

}  // namespace

Check by_random(const Topic& topic, Count cases, std::size_t max_size) {
  return [=](const Context& context) -> std::vector<Evidence> {
    Evidence evidence{.method = Method::Random};
    const Trial trial = trial_of(topic, context);
    std::size_t largest = 0;
    const auto measured = [&](Choices& choices) {
      trial(choices);
      largest = std::max(largest, choices.size());
    };
    std::optional<ChoiceSequence> found;
    const RandomRun run = run_trial(measured, topic.least, max_size, context.seed,
                                    cases.at(context.effort), context.budget, found);
    evidence.cases = run.held;
    set_size(evidence, topic, largest);
    if (found) {
      refute(evidence, topic, trial, *found);
    } else if (run.undecided > 0) {
      evidence.reason = counted(run.undecided, "case") + " stopped by " + run.limit;
    } else {
      evidence.outcome = Outcome::Held;
    }
    return {evidence};
  };
}

Check by_enumeration(const Topic& topic, Count max_size) {
  const auto search = [=](const Trial& trial, Effort effort,
                          Evidence& evidence) -> std::optional<ChoiceSequence> {
    for (std::size_t size = topic.least; size <= max_size.at(effort); ++size) {
      for (std::optional sequence = ChoiceSequence{.size = size}; sequence; ++evidence.cases) {
        Choices choices(std::move(*sequence));
        if (failure_of([&] { trial(choices); })) return choices.used();
        sequence = choices.next();
      }
      set_size(evidence, topic, size);
    }
    return std::nullopt;
  };
  return exhaustively(topic, search);
}

Check by_sweep(const Topic& topic, Count size) {
  const auto search = [=](const Trial& trial, Effort effort,
                          Evidence& evidence) -> std::optional<ChoiceSequence> {
    Choices choices({.size = size.at(effort)}, [](std::size_t options) { return options - 1; });
    if (failure_of([&] { trial(choices); })) return choices.used();
    evidence.cases = std::accumulate(choices.options().begin(), choices.options().end(),
                                     std::uint64_t{1}, std::multiplies());
    set_size(evidence, topic, choices.size());
    return std::nullopt;
  };
  return exhaustively(topic, search);
}

}  // namespace gweiqi
