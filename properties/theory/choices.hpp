// A structure is built from a sequence of choices. So one builder gives every structure of a size,
// random ones, simpler ones, and the same one again for a replay.
#pragma once

#include <gweiqi/game.hpp>

#include <functional>

namespace gweiqi {

struct ChoiceSequence {
  std::size_t size = 0;  ///< In the builder's own measure.
  /// A random case may have features, such as fractions, that would swamp an enumeration.
  bool rich = false;
  std::vector<std::size_t> choices;
};

/// Reads a sequence. Any sequence can be read: a choice that is too high counts as the highest.
class Choices {
 public:
  /// Given the number of options, makes a choice that the sequence lacks.
  using Improviser = std::function<std::size_t(std::size_t)>;

  /// By default a missing choice is 0, which builders make the simplest.
  explicit Choices(ChoiceSequence sequence, Improviser improvise = {})
      : sequence_(std::move(sequence)), improvise_(std::move(improvise)) {}

  std::size_t size() const { return sequence_.size; }
  bool rich() const { return sequence_.rich; }

  /// In [0, options). Requires options > 0.
  std::size_t below(std::size_t options);
  bool flip() { return below(2) == 1; }
  /// One of 0 ... levels-1, or in a rich sequence a small fraction of either sign.
  Rational payoff(std::size_t levels);

  /// The choices that were read, and how many options each had.
  ChoiceSequence used() const;
  const std::vector<std::size_t>& options() const { return options_; }
  /// The sequence that follows in lexicographic order, if there is one.
  std::optional<ChoiceSequence> next() const;

 private:
  ChoiceSequence sequence_;
  Improviser improvise_;
  std::vector<std::size_t> options_;
};

/// Offers sequences that are smaller, down to size `least`, or shorter or lower, until one is
/// taken.
void offer_simpler_choices(const ChoiceSequence& sequence, std::size_t least,
                           const std::function<bool(ChoiceSequence)>& offer);

}  // namespace gweiqi
