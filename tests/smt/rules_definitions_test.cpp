// The proofs' definitions of the literal rules and of the positional game, against the model's.
#include <gweiqi/literal_rules.hpp>
#include <gweiqi/variants.hpp>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/text/text_file.hpp"
#include "model/theory/conversions.hpp"
#include "smt/kernel/script.hpp"

namespace gweiqi::smt {
namespace {

/// Far enough for each ko rule to differ from the others, under either start.
constexpr std::size_t kRulesLastEntry = 4;

/// Three vertices, with a cycle of each parity and a move that only each player has.
Game rules_game(const RuleSet& rules) {
  const Vertex a(0);
  const Vertex b(1);
  const Vertex c(2);
  GameSpec spec;
  spec.payoff = {0, 0, 0};
  spec.moves = {{a, b}, {b, a}, {b, c, Owner::Max}, {c, a, Owner::Min}};
  spec.ko = rules.ko;
  spec.first = rules.first;
  if (rules.free_start) spec.start.reset();
  return Game(std::move(spec));
}

/// Says that Z3's game is this one, which has three vertices.
std::string rules_pinned(const Game& game) {
  std::string text = fmt::format(
      "(= game.positional {}) (= game.situational {}) (= game.free_start {}) "
      "(= game.max_first {}) (= game.start v0)",
      game.ko() == Ko::Positional, game.ko() == Ko::Situational, !game.start(),
      game.first() == Player::Max);
  for (const Player player : kPlayers) {
    for (Vertex from; from < game.size(); ++from) {
      for (Vertex to; to < game.size(); ++to) {
        text += fmt::format(" (= (game.edge {} v{} v{}) {})", player == Player::Max,
                            game.name(from), game.name(to), game.has_move(player, from, to));
      }
    }
  }
  return "(and " + text + ')';
}

Finding rules_check(const std::string& text) {
  const auto read = [](const std::string& name) {
    return read_text(GWEIQI_SOURCE_DIR "/smt/proofs/" + name + ".proof");
  };
  return check_proof(
      "(declare-datatypes ((Vertex 0)) (((v0) (v1) (v2))))"
      "(include lib/any-game game Vertex)" +
          text,
      {}, read);
}

Finding rules_check_literal(const Game& game, const std::string& conclusion) {
  std::string uses;
  for (std::size_t k = 0; k <= kRulesLastEntry; ++k) uses += fmt::format("(use w.obeys-is {})", k);
  return rules_check(
      fmt::format("(declare-fun w.blank (Int) Bool) (declare-fun w.vertex (Int) Vertex)"
                  "(include lib/literal-rules game w) (theorem agrees () (=> {} {}) {})",
                  rules_pinned(game), conclusion, uses));
}

std::string rules_entry(const Game& game, std::size_t k, Step entry) {
  return entry
             ? fmt::format("(and (not (w.blank {0})) (= (w.vertex {0}) v{1}))", k, game.name(entry))
             : fmt::format("(w.blank {})", k);
}

/// What first_violation says of each choice of entry k, and of all that can follow a legal one.
std::string rules_verdicts(const Game& game, Play& entries, std::size_t k) {
  std::string text = "(and";
  for (const Step entry : {kPass, Step(Vertex(0)), Step(Vertex(1)), Step(Vertex(2))}) {
    entries.push_back(entry);
    const std::optional<Violation> violation = first_violation(game, entries);
    const bool legal = !violation || violation->index > k;
    std::string verdict = fmt::format("(= (w.obeys {}) {})", k, legal);
    if (legal) verdict += fmt::format("(= (w.is-play {}) {})", k, !violation);
    if (legal && k < kRulesLastEntry) verdict += rules_verdicts(game, entries, k + 1);
    text += fmt::format(" (=> {} (and true {}))", rules_entry(game, k, entry), verdict);
    entries.pop_back();
  }
  return text + ')';
}

TEST(LiteralRulesDefinition, JudgesEveryShortSequenceAsFirstViolationDoes) {
  for (const RuleSet& rules : Variants::all().rule_sets()) {
    if ((rules.first == Player::Min) != rules.free_start) continue;  // Half of them, for speed.
    const Game game = rules_game(rules);
    Play entries;
    const std::string verdicts =
        rules.free_start ? fmt::format("(and (= (w.obeys 0) (w.blank 0)) (=> (w.blank 0) {}))",
                                       rules_verdicts(game, entries, 1))
                         : rules_verdicts(game, entries, 0);
    const Finding finding = rules_check_literal(game, verdicts);
    EXPECT_EQ(finding.kind, Finding::Kind::Holds) << rules_pinned(game) << finding.reason;
  }
}

TEST(LiteralRulesDefinition, DoesNotProveThatAPlayIsNone) {
  const Game game = rules_game({});
  const Play play = {Vertex(0), Vertex(1), kPass, kPass};
  ASSERT_FALSE(first_violation(game, play));
  std::string entries;
  for (std::size_t k = 0; k < play.size(); ++k) entries += rules_entry(game, k, play[k]);
  EXPECT_EQ(rules_check_literal(game, "(=> (and " + entries + ") (not (w.is-play 3)))").reason,
            "obligation agrees fails");
}

/// Checks that every position of as_positional has just its successors there, or else the opposite.
Finding rules_check_levels(const Game& game, bool same) {
  const LabelledTree<Play> unfolded = unfold(game);
  const PositionalGame positional = as_positional(unfolded.tree);
  const auto term = [&](Levels::Position position) -> std::string {
    if (position == positional.end()) return "end";
    const Play& play = unfolded.labels[position];
    std::string node = "root";
    for (std::size_t k = opening(game).size(); k < play.size(); ++k) {
      node = play[k] ? fmt::format("(child {} (moving v{}))", node, game.name(play[k]))
                     : fmt::format("(child {} passing)", node);
    }
    return node;
  };
  std::string facts;
  std::string uses;
  for (std::size_t n = 0; n <= positional.duration(); ++n) {
    for (const auto& [position, successors] : positional.levels()[n]) {
      std::string listed;
      for (const Levels::Position next : successors) listed += " (= q " + term(next) + ')';
      facts += fmt::format("(= (leads-to {} {} q) (or false{}))", n, term(position), listed);
      uses += "(use state-of-is " + term(position) + ')';
    }
  }
  return rules_check(
      fmt::format("(include lib/positional game Vertex) (theorem agrees ((q Position))"
                  "(=> (and {} (= origin game.initial)) (= (and {}) {})) {})",
                  rules_pinned(game), facts, same, uses));
}

TEST(PositionalDefinition, HasTheLevelsOfAsPositional) {
  GameSpec spec = rules_game({.first = Player::Min}).spec();  // The root has to wait.
  spec.moves.resize(2);
  const Game game(std::move(spec));
  const Finding finding = rules_check_levels(game, true);
  EXPECT_EQ(finding.kind, Finding::Kind::Holds) << finding.reason;
  EXPECT_EQ(rules_check_levels(game, false).reason, "obligation agrees fails");
}

}  // namespace
}  // namespace gweiqi::smt
