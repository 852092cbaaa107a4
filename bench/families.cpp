// How soon a campaign on a family finds each mutant, and what it costs to prepare its positions.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "tests/mutants/board_mutants.hpp"

namespace gweiqi {
namespace {

void find_board_mutant(benchmark::State& state, const BoardMutant& mutant) {
  constexpr std::uint64_t kSeedsTried = 20;
  std::vector<double> positions;
  std::vector<Position> shrunk;
  for ([[maybe_unused]] const auto iteration : state) {
    for (std::uint64_t seed = 1; seed <= kSeedsTried; ++seed) {
      const CampaignReport report = mutant.check(seed);
      positions.push_back(report.coverage.games());
      if (report.failure) shrunk.push_back(report.failure->request().position());
    }
  }
  std::ranges::sort(positions);
  state.counters["caught"] = shrunk.size();
  state.counters["positions"] = (positions[kSeedsTried / 2 - 1] + positions[kSeedsTried / 2]) / 2;
  state.counters["most_positions"] = positions.back();
  if (shrunk.empty()) return;
  const Position worst =
      std::ranges::max(shrunk, {}, [](const Position& each) { return Request(each).size(); });
  const std::uint64_t smallest = mutant.smallest_failure(worst);
  state.SetLabel("shrunk to at most " + std::to_string(Request(worst).size()) +
                 "; the smallest is " + std::to_string(smallest));
}

void prepare_go_3x3(benchmark::State& state) {
  for ([[maybe_unused]] const auto iteration : state) {
    if (!aimed_positions(family_start("go 3x3", {}), {}, {}).at(999))
      state.SkipWithError("too few positions");
  }
}

BENCHMARK(prepare_go_3x3)->Unit(benchmark::kSecond);

[[maybe_unused]] const bool kBoardMutantsRegistered = [] {
  for (const BoardMutant& mutant : board_mutants()) {
    benchmark::RegisterBenchmark(("board_mutant/" + mutant.name).c_str(), find_board_mutant, mutant)
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
  }
  return true;
}();

}  // namespace
}  // namespace gweiqi
