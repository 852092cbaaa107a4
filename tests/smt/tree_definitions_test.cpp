// Holds the definitions that the proofs about tables, trees and levels trust against the model.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "model/theory/levels.hpp"
#include "model/theory/tree_strategies.hpp"
#include "smt/kernel/script.hpp"

namespace gweiqi::smt {
namespace {

std::string tree_proof_file(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(GWEIQI_SOURCE_DIR "/smt/proofs/" + name + ".proof").rdbuf();
  return text.str();
}

std::string tree_real(const Rational& number) {
  const Rational size = abs(number);
  return fmt::format("({} 0.0 (/ {}.0 {}.0))", number < 0 ? '-' : '+', size.get_num().get_str(),
                     size.get_den().get_str());
}

/// A theorem whose premises pin down one small case.
struct TreePinnedCase {
  std::string preamble;
  std::string variables;
  std::string premises;
  std::string steps;

  Finding check(const std::string& goal) const {
    return check_proof(fmt::format("{} (theorem pinned ({}) (=> (and {}) {}) {})", preamble,
                                   variables, premises, goal, steps),
                       {}, tree_proof_file);
  }

  void expect_proved_and_not(const std::string& right, const std::string& wrong) const {
    const Finding finding = check(right);
    EXPECT_EQ(finding.kind, Finding::Kind::Holds) << finding.reason;
    EXPECT_EQ(check(wrong).reason, "obligation pinned fails");
  }

  void expect_only(const std::string& facts) const {
    expect_proved_and_not("(and " + facts + ")", "(not (and " + facts + "))");
  }
};

/// Node i is the variable ni, and the array s is the profile.
TreePinnedCase tree_pinned(const std::string& preamble, const GameTree& tree,
                           const Profile& profile) {
  TreePinnedCase pin{preamble, "(s (Array Node Int))", "(= tree.root n0)", ""};
  for (std::size_t n = 0; n < tree.size(); ++n) {
    const GameTree::Node& node = tree[n];
    pin.variables += fmt::format("(n{} Node)", n);
    pin.premises += fmt::format("(= (tree.degree n{0}) {1}) (= (tree.chance n{0}) {2})", n,
                                node.children.size(), node.is_chance());
    if (node.player) pin.premises += fmt::format("(= (select s n{}) {})", n, profile[n]);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      pin.premises += fmt::format("(= (tree.child n{} {}) n{})", n, i, node.children[i]);
      if (!node.is_chance()) continue;
      pin.premises +=
          fmt::format("(= (tree.odds n{} {}) {})", n, i, tree_real(node.probabilities[i]));
    }
  }
  return pin;
}

TreePinnedCase tree_pinned_zero_sum(const std::string& preamble, const GameTree& tree,
                                    const Profile& profile) {
  TreePinnedCase pin = tree_pinned(preamble, tree, profile);
  for (std::size_t n = 0; n < tree.size(); ++n) {
    pin.premises += tree[n].is_leaf()
                        ? fmt::format("(= (tree.payment n{}) {})", n, tree_real(tree[n].payoffs[0]))
                        : fmt::format("(= (tree.max_moves n{}) {})", n, tree[n].player == 0);
  }
  return pin;
}

TEST(TreeDefinitions, MaxMinAndMinMaxAreThoseOfTheNormalForm) {
  const NormalForm form({{1, 5, 4}, {6, 2, 3}});
  TreePinnedCase pin{.preamble = R"(
      (declare-datatypes ((Row 0) (Column 0)) (((r0) (r1)) ((c0) (c1) (c2))))
      (declare-fun t.entry (Row Column) Real)
      (include lib/normal-form t Row Column))"};
  for (std::size_t r = 0; r < form.rows(); ++r) {
    for (std::size_t c = 0; c < form.columns(); ++c) {
      pin.premises +=
          fmt::format("(= (t.entry r{} c{}) {})", r, c, tree_real(form.payments()[r][c]));
      pin.steps += fmt::format(
          "(use t.row-min-is r{0} c{1}) (use t.column-max-is r{0} c{1})"
          "(use t.max-min-is r{0}) (use t.min-max-is c{1})",
          r, c);
    }
  }
  pin.expect_only(fmt::format("(= t.max_min {}) (= t.min_max {})", tree_real(form.max_min()),
                              tree_real(form.min_max())));
}

TEST(TreeDefinitions, ValueAndPaymentAreThoseOfTheModel) {
  const GameTree tree(2, {{.children = {1, 2}, .probabilities = {Rational(1, 3), Rational(2, 3)}},
                          {.children = {3, 4, 5}, .player = 0},
                          {.children = {6, 7}, .player = 1},
                          zero_sum_leaf(1),
                          zero_sum_leaf(7),
                          zero_sum_leaf(-2),
                          zero_sum_leaf(4),
                          zero_sum_leaf(-1)});
  const Profile profile = {0, 2, 1, 0, 0, 0, 0, 0};
  TreePinnedCase pin = tree_pinned_zero_sum("(include lib/zero-sum)", tree, profile);
  // Each player's strategy differs from the profile where the other moves.
  pin.variables += "(x tree.Strategy) (y tree.Strategy)";
  pin.premises += "(= x (store s n2 0)) (= y (store s n1 0))";
  for (std::size_t n = 0; n < tree.size(); ++n) {
    pin.steps += fmt::format("(use tree.value-is n{0}) (use tree.paid-is x y n{0})", n);
    for (std::size_t k = 0; !tree[n].is_leaf() && k <= tree[n].children.size(); ++k) {
      pin.steps +=
          fmt::format(fmt::runtime(tree[n].is_chance()
                                       ? "(use tree.value-sum-is n{0} {1})"
                                         "(use tree.paid-sum-is x y n{0} {1})"
                                         "(use tree.mass-is n{0} {1}) (use tree.mass-is-one n{0})"
                                       : "(use tree.best-is n{0} {1})"),
                      n, k);
    }
  }
  pin.expect_only(fmt::format("(= (tree.value n0) {}) (= (tree.paid x y n0) {})",
                              tree_real(expectiminimax(tree)),
                              tree_real(expected_payoff(tree, profile, 0))));
}

TEST(TreeDefinitions, TheMatchIsTheModelsReturnMatch) {
  const GameTree tree(2, {{.children = {1, 2}, .player = 0},
                          zero_sum_leaf(1),
                          {.children = {3, 4}, .probabilities = {Rational(1, 3), Rational(2, 3)}},
                          zero_sum_leaf(5),
                          zero_sum_leaf(-2)});
  const GameTree match = return_match(tree);
  TreePinnedCase pin = tree_pinned_zero_sum("(include return-match)", tree, Profile(tree.size()));
  pin.premises += "(= m0 match.root)";
  std::string facts;
  for (std::size_t m = 0; m < match.size(); ++m) {
    const GameTree::Node& node = match[m];
    pin.variables += fmt::format("(m{} Stage)", m);
    facts += fmt::format("(= (match.degree m{0}) {1}) (= (match.chance m{0}) {2})", m,
                         node.children.size(), node.is_chance());
    if (node.player) facts += fmt::format("(= (match.max_moves m{}) {})", m, node.player == 0);
    if (node.is_leaf())
      facts += fmt::format("(= (match.payment m{}) {})", m, tree_real(node.payoffs[0]));
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      pin.premises += fmt::format("(= m{} (match.child m{} {}))", node.children[i], m, i);
      if (!node.is_chance()) continue;
      facts += fmt::format("(= (match.odds m{} {}) {})", m, i, tree_real(node.probabilities[i]));
    }
  }
  pin.expect_only(facts);
}

TEST(TreeDefinitions, BackwardInductionAndExpectationAreThoseOfTheModel) {
  const GameTree tree(3, {{.children = {1, 2}, .player = 2},
                          {.children = {3, 4}, .player = 1},
                          {.children = {5, 6}, .probabilities = {Rational(1, 4), Rational(3, 4)}},
                          {.payoffs = {9, 1, 8}},
                          {.payoffs = {0, 2, 1}},
                          {.payoffs = {3, 0, -1}},
                          {.payoffs = {1, 5, 2}}});
  const Profile profile = backward_induction(tree);
  TreePinnedCase pin = tree_pinned("(include kuhn)", tree, profile);
  pin.variables += "(p0 Player) (p1 Player) (p2 Player)";
  std::string facts;
  for (std::size_t n = 0; n < tree.size(); ++n) {
    const GameTree::Node& node = tree[n];
    if (node.player) {
      pin.premises += fmt::format("(= (mover n{}) p{})", n, *node.player);
      pin.steps += fmt::format("(use backward-is n{0} 0) (use backward-is n{0} 1)", n);
      facts += fmt::format("(= (chosen backward n{}) {})", n, profile[n]);
    }
    for (std::size_t p = 0; p < tree.players(); ++p) {
      if (node.is_leaf()) {
        pin.premises += fmt::format("(= (payoff p{} n{}) {})", p, n, tree_real(node.payoffs[p]));
      }
      pin.steps += fmt::format("(use worth-is p{0} n{1}) (use expected-is s p{0} n{1})", p, n);
      for (std::size_t k = 0; node.is_chance() && k <= node.children.size(); ++k) {
        pin.steps += fmt::format(
            "(use worth-sum-is p{0} n{1} {2}) (use expected-sum-is s p{0} n{1} {2})", p, n, k);
      }
    }
  }
  for (std::size_t p = 0; p < tree.players(); ++p) {
    facts += fmt::format("(= (worth p{0} n0) (expected s p{0} n0) {1})", p,
                         tree_real(expected_payoff(tree, profile, p)));
  }
  pin.expect_only(facts);
}

TEST(TreeDefinitions, AllRunsHaveEndedFirstAtTheModelsDuration) {
  // No run reaches position 4, which never ends.
  const Levels levels({{{1, {2, 3}}}, {{2, {0}}, {3, {0, 2}}}, {{0, {0}}, {2, {0}}, {4, {4}}}},
                      {{{0, {0}}, {4, {4}}}});
  const std::size_t duration = levels.duration(0).value();
  TreePinnedCase pin{
      "(include lib/levels)",
      "(p0 Position) (p1 Position) (p2 Position) (p3 Position) (p4 Position) (r Sequence)",
      "(distinct p0 p1 p2 p3 p4) (= start p1) (= end p0) (is_run r)", ""};
  for (std::size_t n = 0; n <= duration; ++n) {
    pin.premises += fmt::format("(= (width {}) {})", n, levels[n].size());
    pin.steps += fmt::format("(use stray-is r {})", n);
    std::size_t place = 0;
    for (const auto& [p, successors] : levels[n]) {
      pin.premises +=
          fmt::format("(= (member {0} {1}) p{2}) (= (place {0} p{2}) {1})", n, place++, p);
      for (const auto& [q, unused] : levels[n + 1]) {
        pin.premises +=
            fmt::format("(= (edge {} p{} p{}) {})", n, p, q, std::ranges::count(successors, q) > 0);
      }
    }
  }
  pin.expect_proved_and_not(fmt::format("(ended r {})", duration),
                            fmt::format("(ended r {})", duration - 1));
}

}  // namespace
}  // namespace gweiqi::smt
