#include "model/language/claim_file.hpp"

#include <set>

#include "model/io/notation.hpp"

namespace gweiqi {
namespace {

void add_compared(const Condition& condition, std::vector<Amount>& amounts) {
  amounts.insert(amounts.end(), condition.amounts.begin(), condition.amounts.end());
  for (const Condition& part : condition.parts) add_compared(part, amounts);
}

std::vector<Amount> compared_amounts(const ClaimFile& transform) {
  std::vector<Amount> amounts;
  for (const MoveLine& line : transform.moves) add_compared(line.condition, amounts);
  return amounts;
}

}  // namespace

std::vector<Rational> constants_of(const ClaimFile& transform) {
  std::vector<Amount> amounts = compared_amounts(transform);
  for (const Tag& tag : transform.tags) amounts.push_back(tag.pays);
  std::set<Rational> numbers;
  for (const Amount& amount : amounts) {
    if (amount.kind == Amount::Kind::Number) numbers.insert(amount.number);
  }
  return {numbers.begin(), numbers.end()};
}

bool only_passes_payoffs_on(const ClaimFile& transform) {
  return constants_of(transform).empty() && compared_amounts(transform).empty();
}

std::string name_of(const GameClass& rules) {
  return name_of(rules.ko) + (rules.owners ? " owners" : "") +
         (rules.free_start ? " free-start" : "");
}

std::string name_of(Preserved preserved) {
  switch (preserved) {
    case Preserved::Plays: return "plays";
    case Preserved::ValueAtMost: return "value at-most";
    case Preserved::ValueAtLeast: return "value at-least";
    case Preserved::Value: break;
  }
  return "value";
}

}  // namespace gweiqi
