#include "checks/campaign/cases/position_cases.hpp"

#include <gweiqi/error.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "checks/campaign/families/family.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

constexpr std::uint64_t kPositionsInARound = 1'000;

void sort_cheapest_first(std::vector<Case>& cases) {
  std::ranges::stable_sort(
      cases, {}, [](const Case& each) { return each.expected ? each.expected->work : UINT64_MAX; });
}

/// Makes each round once, however many threads ask for it, and keeps the latest few.
class PreparedRounds {
 public:
  using Round = std::vector<Case>;

  explicit PreparedRounds(std::function<Round(std::uint64_t)> prepare)
      : prepare_(std::move(prepare)) {}

  std::optional<Case> at(std::uint64_t round, std::uint64_t index) {
    constexpr std::size_t kKept = 4;
    const std::scoped_lock lock(mutex_);
    if (!rounds_.contains(round)) {
      if (rounds_.size() == kKept) rounds_.erase(rounds_.begin());
      rounds_.emplace(round, prepare_(round));
    }
    const Round& cases = rounds_[round];
    return index < cases.size() ? std::optional(cases[index]) : std::nullopt;
  }

 private:
  std::function<Round(std::uint64_t)> prepare_;
  std::mutex mutex_;
  std::map<std::uint64_t, Round> rounds_;
};

std::vector<Case> aimed_round(const Position& start, const FamilyOptions& options,
                              std::uint64_t round, const Budget& budget, const Progress& progress) {
  const std::uint64_t wanted =
      std::min(kPositionsInARound, options.games - round * kPositionsInARound);
  const Oracle oracle(budget.with_work(options.max_work), {}, options.scoring);
  const Family& family = family_of(start);
  std::vector<Case> cases;
  std::set<std::string> tried;
  std::uint64_t too_hard = 0;
  const auto add = [&](const AimedPosition& aimed) {
    if (cases.size() == wanted || !tried.insert(write_position(aimed.position)).second) return;
    std::optional<Expected> expected = oracle.value(aimed.position);
    too_hard += expected ? 0 : 1;
    if (expected) cases.push_back({aimed.position, aimed.stage, std::move(expected)});
    if (progress) progress("prepared " + counted(cases.size(), "position"));
  };
  add({start});
  Random random(options.seed, round);
  for (std::uint64_t tries = 0;
       cases.size() < wanted && tries < 10 * wanted && too_hard < 2 * wanted; ++tries) {
    budget.check();
    std::ranges::for_each(family.aim(start, random), add);
  }
  sort_cheapest_first(cases);
  return cases;
}

}  // namespace

CaseSource aimed_positions(const Position& start, const FamilyOptions& options,
                           const Budget& budget, const Progress& progress) {
  const auto rounds = std::make_shared<PreparedRounds>(
      [=](std::uint64_t round) { return aimed_round(start, options, round, budget, progress); });
  return {options.games, [rounds](std::uint64_t slot) {
            return rounds->at(slot / kPositionsInARound, slot % kPositionsInARound);
          }};
}

CaseSource all_positions_within(std::size_t moves, const Position& start,
                                const FamilyOptions& options, const Budget& budget,
                                const Progress& progress) {
  constexpr std::size_t kMostListed = 200'000;
  const auto listed = std::make_shared<std::vector<Position>>(1, start);
  std::set<std::string> seen = {write_position(start)};
  for (std::size_t depth = 0, begin = 0; depth < moves && begin < listed->size(); ++depth) {
    for (const std::size_t end = listed->size(); begin < end; ++begin) {
      const Position from = (*listed)[begin];
      const bool too_many = family_of(from).offer_next(from, [&](Position next) {
        if (seen.insert(write_position(next)).second) listed->push_back(std::move(next));
        return listed->size() > kMostListed;
      });
      if (!too_many) continue;
      throw InputError(family_words(start) + " has more than the limit of " +
                       counted(kMostListed, "position") + " within " + counted(depth + 1, "move"));
    }
  }
  const auto rounds = std::make_shared<PreparedRounds>([=](std::uint64_t /*round*/) {
    const Oracle oracle(budget.with_work(kOracleWork), {}, options.scoring);
    std::vector<Case> cases;
    for (const Position& position : *listed) {
      cases.push_back({position, Stage::Exhaustive, oracle.value(position)});
      if (progress)
        progress("prepared " + grouped(cases.size()) + " of " +
                 counted(listed->size(), "position"));
    }
    sort_cheapest_first(cases);
    return cases;
  });
  return {listed->size(), [rounds](std::uint64_t slot) { return rounds->at(0, slot); }, moves};
}

}  // namespace gweiqi
