#include "properties/theory/choices.hpp"

#include <rapidcheck/Assertions.h>
#include <rapidcheck/Gen.h>
#include <rapidcheck/Random.h>
#include <rapidcheck/gen/Transform.h>
#include <rapidcheck/shrinkable/Create.h>

#include <algorithm>

#include "model/core/random.hpp"
#include "properties/shrink/shrink.hpp"

namespace gweiqi {

std::size_t Choices::below(std::size_t options) {
  const std::size_t at = options_.size();
  options_.push_back(options);
  if (at == sequence_.choices.size())
    sequence_.choices.push_back(improvise_ ? improvise_(options) : 0);
  return sequence_.choices[at] = std::min(sequence_.choices[at], options - 1);
}

Rational Choices::payoff(std::size_t levels) {
  if (!rich()) return below(levels);
  Rational amount = below(10);
  amount /= 1 + below(3);
  if (flip()) amount = -amount;
  return amount;
}

ChoiceSequence Choices::used() const {
  ChoiceSequence sequence = sequence_;
  sequence.choices.resize(options_.size());
  return sequence;
}

std::optional<ChoiceSequence> Choices::next() const {
  for (ChoiceSequence sequence = used(); !sequence.choices.empty(); sequence.choices.pop_back()) {
    if (++sequence.choices.back() < options_[sequence.choices.size() - 1]) return sequence;
  }
  return std::nullopt;
}

ChoiceSequence shrunk(const ChoiceSequence& failing, std::size_t least, const Trial& trial) {
  const auto simpler = [least](const ChoiceSequence& sequence, const auto& offer) {
    for (std::size_t cut = sequence.size - least; cut > 0; cut /= 2) {
      if (offer({sequence.size - cut, sequence.rich, sequence.choices})) return;
    }
    const auto offer_choices = [&](std::vector<std::size_t> choices) {
      return offer({sequence.size, sequence.rich, std::move(choices)});
    };
    if (offer_shorter(sequence.choices, offer_choices)) return;
    for (std::size_t i = 0; i < sequence.choices.size(); ++i) {
      for (std::size_t cut = sequence.choices[i]; cut > 0; cut /= 2) {
        std::vector<std::size_t> lower = sequence.choices;
        lower[i] -= cut;
        if (offer_choices(std::move(lower))) return;
      }
    }
  };
  return shrink(failing, simpler, [&](const ChoiceSequence& sequence) {
    Choices choices(sequence);
    return failure_of([&] { trial(choices); }).has_value();
  });
}

RandomRun run_trial(const Trial& trial, std::size_t least, std::size_t most, std::uint64_t seed,
                    std::uint64_t cases, const Budget& budget,
                    std::optional<ChoiceSequence>& failing) {
  const rc::Gen<std::uint64_t> seeds = [](const rc::Random& source, int /*size*/) {
    return rc::shrinkable::just(rc::Random(source).next());
  };
  const auto property = [&] {
    Random random(*seeds);
    // Many zeros make sparse graphs and ties, which even odds would hardly ever give.
    const std::size_t zeros = random.pick(std::vector<std::size_t>{0, 0, 30, 60});
    Choices choices(
        {.size = least + random.below(most - least + 1), .rich = true},
        [&](std::size_t options) { return random.percent(zeros) ? 0 : random.below(options); });
    if (failure_of([&] { trial(choices); })) {
      failing = choices.used();
      RC_FAIL("the law fails");
    }
  };
  return run_property(property, seed, cases, budget);
}

}  // namespace gweiqi
