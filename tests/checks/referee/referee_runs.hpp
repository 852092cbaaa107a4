// How the referee's tests set up a run and read its report.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "checks/referee/referee.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {

using Verb = Exchange::Verb;
inline constexpr GoRules kPositional{GoKo::Positional, false};
inline constexpr GoRules kPositionalWithSuicide{GoKo::Positional, true};

inline RefereeOptions running(std::vector<std::string> command, const std::string& switches) {
  std::istringstream words(switches);
  for (std::string word; words >> word;) command.push_back(word);
  return {.engine = {.command = std::move(command)}, .seed = 1};
}

inline RefereeOptions mock(const std::string& switches, std::uint64_t games = 12) {
  RefereeOptions options = running(
      {GWEIQI_PYTHON, "-S", GWEIQI_SOURCE_DIR "/tests/checks/referee/mock_engine.py"}, switches);
  options.games = games;
  return options;
}

inline RefereeOptions on(std::size_t rows, std::size_t columns, RefereeOptions options) {
  options.board.emplace(rows, columns);
  return options;
}

inline RefereeOptions with(ExtraTest test, RefereeOptions options) {
  options.with = {test};
  return options;
}

inline RefereeOptions with_all(RefereeOptions options) {
  options.with_all = true;
  return options;
}

/// The tests that a run skipped, such as "captures score".
inline std::string skipped_by(const RefereeReport& report) {
  std::vector<std::string> names;
  for (const ExtraResult& extra : report.extras) {
    EXPECT_EQ(extra.checked == 0, !extra.skipped.empty()) << name_of(extra.test);
    if (extra.checked == 0) names.push_back(name_of(extra.test));
  }
  return joined(names, " ");
}

inline void expect_identified(const RefereeOptions& options, GoRules rules) {
  const RefereeReport report = referee(options);
  EXPECT_EQ(report.rules, rules.alone()) << name_of(rules);
  EXPECT_FALSE(report.witness);
  EXPECT_EQ(report.incomplete, "");
}

/// The witness of a run that must fail, and what the model says about its last command.
struct Caught {
  explicit Caught(const RefereeOptions& options)
      : report(referee(options)),
        witness(report.witness.value()),
        line(line_before_last(witness.transcript, witness.board)),
        ruling(line.ruling(witness.transcript.back().move)) {
    EXPECT_TRUE(witness.reproduced);
  }

  std::size_t moves() const { return line.moves() + 1; }
  std::size_t count(Verb verb) const {
    return std::count_if(witness.transcript.begin(), witness.transcript.end(),
                         [&](const Exchange& exchange) { return exchange.verb == verb; });
  }

  RefereeReport report;
  GoWitness witness;
  GoLine line;
  Ruling ruling;
};

}  // namespace gweiqi
