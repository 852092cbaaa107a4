#include "checks/claims/structure_domain.hpp"

#include <numeric>

#include "properties/laws/runner.hpp"

namespace gweiqi {
namespace {

class StructureInstance : public Instance {
 public:
  /// The law and the theory must outlive it.
  StructureInstance(const StructureLaw& subject, const Theory& theory, Choices choices)
      : subject_(subject),
        theory_(theory),
        choices_(std::move(choices)),
        built_(subject.space.build(choices_)) {}

  const Choices& choices() const { return choices_; }
  std::size_t size() const override { return choices_.size(); }
  bool fails(const Budget& /*budget*/) const override { return failure().has_value(); }

  void simplify(const Offer& offer) const override {
    const ChoiceSequence used = choices_.used();
    offer_simpler_choices(used, subject_.space.least, [&](ChoiceSequence simpler) {
      // A choice that is left out comes back as 0, which may change nothing.
      const auto next =
          std::make_shared<StructureInstance>(subject_, theory_, Choices(std::move(simpler)));
      return next->measure() < measure() && offer(next);
    });
  }

  Counterexample describe() const override {
    Description shown = built_.describe();
    const std::vector<std::string> cause = failure().value();
    shown.lines.insert(shown.lines.end(), cause.begin(), cause.end());
    if (shown.game) return Counterexample::of(*shown.game, shown.lines);
    return {
        .json = std::make_shared<Json>(shown.json), .explanation = shown.lines, .size = measure()};
  }

 private:
  std::optional<std::vector<std::string>> failure() const {
    return failure_of([&] { built_.law(theory_); });
  }
  std::array<std::size_t, 2> measure() const {
    const std::vector<std::size_t> made = choices_.used().choices;
    return {size(), std::reduce(made.begin(), made.end())};
  }

  const StructureLaw& subject_;
  const Theory& theory_;
  Choices choices_;
  StructureLaw::Built built_;
};

struct SweptInstance : StructureInstance {
  using StructureInstance::StructureInstance;

  std::uint64_t cases() const override {
    const std::vector<std::size_t>& options = choices().options();
    return std::accumulate(options.begin(), options.end(), std::uint64_t{1}, std::multiplies());
  }
};

}  // namespace

Domain StructureLaw::operator()(const Context& context) const {
  const Theory* theory = context.theory;
  const auto generate = [this, theory](Random& random, std::size_t most, int /*growth*/) {
    // Many zeros make sparse graphs and ties, which even odds would hardly ever give.
    const std::size_t zeros = random.pick(std::array<std::size_t, 4>{0, 0, 30, 60});
    const ChoiceSequence blank{.size = space.least + random.below(most - space.least + 1),
                               .rich = true};
    return std::make_shared<StructureInstance>(
        *this, *theory, Choices(blank, [&random, zeros](std::size_t options) {
          return random.percent(zeros) ? 0 : random.below(options);
        }));
  };
  const auto list = [this, theory](std::size_t size, const Budget&, const Instance::Offer& offer) {
    for (std::optional sequence = ChoiceSequence{.size = size}; sequence;) {
      const auto instance =
          std::make_shared<StructureInstance>(*this, *theory, Choices(std::move(*sequence)));
      if (offer(instance)) return;
      sequence = instance->choices().next();
    }
  };
  return {.generate = generate,
          .enumerate = list,
          .least = space.least,
          .sizes = space.sizes,
          .limits = space.limits};
}

Check by_sweep(const StructureLaw& subject, Count size) {
  return [=](const Context& context) -> std::vector<Evidence> {
    Domain domain = subject(context);
    domain.least = size.at(context.effort);
    domain.enumerate = [&](std::size_t most, const Budget&, const Instance::Offer& offer) {
      const Choices highest({.size = most}, [](std::size_t options) { return options - 1; });
      offer(std::make_shared<SweptInstance>(subject, *context.theory, highest));
    };
    return {enumerate(domain, domain.least, context.budget)};
  };
}

}  // namespace gweiqi
