// How soon the campaign finds each mutant, and what the harness costs beside the solver.
#include <gweiqi/game_file.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "checks/campaign/campaign.hpp"
#include "checks/campaign/sweep.hpp"
#include "model/text/text_file.hpp"
#include "properties/generators/random_game.hpp"
#include "tests/mutants/mutants.hpp"

namespace gweiqi {
namespace {

constexpr std::uint64_t kSeeds = 20;
constexpr std::uint64_t kUniformGames = 20'000;  // A median of this many stands for "not found".

double median(std::vector<double> numbers) {
  std::ranges::sort(numbers);
  return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

double uniform_games_to_failure(const Mutant& mutant, std::uint64_t seed) {
  const auto at = [seed](std::uint64_t slot) {
    Random random(seed, slot);
    return Case{uniform_game(random, {.max_vertices = 7})};
  };
  return sweep({kUniformGames, at}, {}, alpha_beta(mutant.slip), {}).coverage.games();
}

void find_mutant(benchmark::State& state, const Mutant& mutant) {
  std::vector<double> games;
  std::vector<double> uniform;
  std::vector<double> vertices;
  for ([[maybe_unused]] const auto iteration : state) {
    for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
      const CampaignReport report =
          run_campaign({.options = mutant.options(seed)}, alpha_beta(mutant.slip));
      games.push_back(report.coverage.games());
      if (report.failure) vertices.push_back(report.failure->game().size());
      uniform.push_back(uniform_games_to_failure(mutant, seed));
    }
  }
  state.counters["caught"] = vertices.size();
  state.counters["games"] = median(games);
  state.counters["most_games"] = std::ranges::max(games);
  state.counters["uniform_games"] = median(uniform);
  state.counters["vertices"] = vertices.empty() ? 0 : median(vertices);
}

double seconds_for(const std::function<void()>& work) {
  const auto start = Budget::Clock::now();
  work();
  return std::chrono::duration<double>(Budget::Clock::now() - start).count();
}

void harness_overhead(benchmark::State& state) {
  const Campaign campaign{.options = {.limits = {.max_vertices = 5}, .seed = 1, .games = 200'000}};
  const CaseSource source = generated_cases(campaign.options, {});
  std::string lines;
  for (std::uint64_t i = 0; i < source.slots; ++i) lines += source.at(i)->request.line() + '\n';
  const std::string file = std::filesystem::temp_directory_path() / "gweiqi-bench-games.jsonl";
  write_file(file, lines);
  const std::string alone = "'" GWEIQI_TEXTBOOK "' < '" + file + "' > /dev/null";
  for ([[maybe_unused]] const auto iteration : state) {
    bool fine = true;
    const double solver = seconds_for([&] { fine = std::system(alone.c_str()) == 0; });
    const double check = seconds_for([&] {
      fine = fine && run_campaign(campaign, process_solver({GWEIQI_TEXTBOOK})).verdict ==
                         RunVerdict::Passed;
    });
    if (!fine) state.SkipWithError("the baseline failed");
    state.counters["solver_s"] = solver;
    state.counters["check_s"] = check;
    state.counters["ratio"] = check / solver;
  }
  std::filesystem::remove(file);
}

[[maybe_unused]] const bool kRegistered = [] {
  for (const Mutant& mutant : mutants()) {
    benchmark::RegisterBenchmark(("mutant/" + mutant.name).c_str(), find_mutant, mutant)
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
  }
  benchmark::RegisterBenchmark("check/overhead", harness_overhead)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
  return true;
}();

}  // namespace
}  // namespace gweiqi
