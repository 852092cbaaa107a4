// Breaks each line of each correct built-in transform, and holds Z3 to exhaustive search. `prove`
// never tries to prove what it has refuted, so the methods are called one by one.
#include <gweiqi/error.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include "checks/claims/file_methods.hpp"
#include "model/text/wording.hpp"
#include "tests/checks/claims/edited.hpp"
#include "tests/repeats.hpp"

namespace gweiqi {
namespace {

using Swaps = std::vector<std::pair<std::string, std::string>>;

/// Words and what replaces them. A tag gives way to the next one of its kind.
Swaps swaps_for(const ClaimFile& transform) {
  Swaps swaps = {{"positional", "per-player"},
                 {"per-player", "situational"},
                 {"owners", ""},
                 {"free-start", ""},
                 {"plays", "value"},
                 {"value", "plays"},
                 {"highest", "lowest"},
                 {"lowest", "highest"},
                 {"empty", "highest"},
                 {"payoff(v)", "lowest"},
                 {"max", "min"},
                 {"min", "max"},
                 {"max_move", "min_move"},
                 {"min_move", "max_move"},
                 {"u", "v"},
                 {"v", "u"}};
  const std::vector<Tag>& tags = transform.target->tags;
  for (std::size_t t = 0; t < tags.size(); ++t) {
    std::size_t next = (t + 1) % tags.size();
    while (tags[next].arity() != tags[t].arity()) next = (next + 1) % tags.size();
    swaps.emplace_back(tags[t].name, tags[next].name);
  }
  return swaps;
}

/// The line deleted, without its condition, and with each of its words replaced.
std::set<std::string> alterations(const std::string& line, const Swaps& swaps) {
  const auto in_word = [&](std::size_t at) {
    return at < line.size() && (std::isalpha(line[at]) != 0 || line[at] == '_' || line[at] == '-');
  };
  const bool lone_variable = std::ranges::count(line, '(') == 1;  // To rename it alters nothing.
  std::set<std::string> altered = {"", line.substr(0, line.find(" if "))};
  for (const auto& [word, other] : swaps) {
    if (word == "v" && lone_variable) continue;
    for (std::size_t at = 0; (at = line.find(word, at)) != std::string::npos; ++at) {
      if (in_word(at - 1) || in_word(at + word.size())) continue;
      altered.insert(std::string(line).replace(at, word.size(), other));
    }
  }
  altered.erase(line);
  return altered;
}

bool is_proved(const ClaimFile& transform) {
  return smt::prove_claim(transform, {}).finding.kind == smt::Finding::Kind::Holds;
}

struct Tally {
  std::size_t rejected = 0;
  std::size_t refuted = 0;
  std::size_t harmless = 0;
};

void examine_mutant(const std::string& text, std::size_t proving_every, Tally& tally) {
  constexpr std::size_t kVertices = 3;
  ClaimFile mutant;
  try {
    mutant = parse_claim(text);
  } catch (const InputError&) {
    ++tally.rejected;
    return;
  }
  const Evidence exhaustive = enumerate_file(mutant, kVertices, 1e6, {});
  const Evidence by_z3 = FileSearch(mutant).extend(kVertices, {});
  ASSERT_EQ(by_z3.outcome, exhaustive.outcome);
  if (exhaustive.outcome == Outcome::Refuted) {
    EXPECT_EQ(by_z3.counterexample->size, exhaustive.counterexample->size);
    EXPECT_FALSE(tally.refuted++ % proving_every == 0 && is_proved(mutant));
  } else {
    EXPECT_EQ(exhaustive.max_vertices, kVertices);
    ++tally.harmless;
  }
}

/// A proof that fails on a gadget takes seconds, so it may be tried on only some of the mutants.
Tally mutate(const std::string& name, std::size_t proving_every = 1) {
  const ClaimFile original = read_claim(name);
  EXPECT_TRUE(is_proved(original));
  const Swaps swaps = swaps_for(original);
  std::vector<std::string> lines;
  std::istringstream file(builtin_text(name));
  for (std::string line; std::getline(file, line);) {
    if (!line.empty() && line[0] != '#' && !line.starts_with("says")) lines.push_back(line);
  }
  Tally tally;
  int made = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const std::string& altered : alterations(lines[i], swaps)) {
      if (made++ % (5 / repeats(5)) != 0) continue;
      SCOPED_TRACE('"' + lines[i] + "\" became \"" + altered + '"');
      std::vector<std::string> mutant = lines;
      mutant[i] = altered;
      examine_mutant(joined(mutant, "\n"), proving_every, tally);
    }
  }
  std::cout << tally.rejected << " rejected, " << tally.refuted << " refuted, " << tally.harmless
            << " harmless\n";
  return tally;
}

TEST(Mutants, OfAddStart) { EXPECT_GE(mutate("add-start").refuted, repeats(8)); }
TEST(Mutants, OfMoverTag) { EXPECT_GE(mutate("mover-tag", 2).refuted, repeats(30)); }
TEST(Mutants, OfDropOwners) { EXPECT_GE(mutate("drop-owners", 8).refuted, repeats(30)); }

}  // namespace
}  // namespace gweiqi
