// What the proof kernel accepts, and that no way round its guards gives a false theorem.
#include <gweiqi/error.hpp>

#include <gtest/gtest.h>

#include "smt/kernel/script.hpp"

namespace gweiqi::smt {
namespace {

/// "holds", or why the proof does not.
std::string kernel_says(const std::string& proof, const ProofFiles& files = builtin_proof) {
  try {
    const Finding finding = check_proof(proof, {.budget = {.work = kObligationWork}}, files);
    return finding.kind == Finding::Kind::Holds ? "holds" : finding.reason;
  } catch (const InternalError& error) {
    return error.what();
  }
}

testing::AssertionResult kernel_refuses(const std::string& what, const std::string& proof) {
  const std::string answer = kernel_says(proof);
  if (answer.find("the kernel refuses " + what) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the answer is: " << answer;
}

TEST(ProofKernel, ProvesByAMeasure) {
  const std::string claim = R"(
    (declare-fun sum (Int) Int)
    (definition sum-is ((n Int)) (= (sum n) (ite (<= n 0) 0 (+ (sum (- n 1)) n))))
    (theorem t ((n Int)) (>= (sum n) n) (by-measure n) (use sum-is n))";
  EXPECT_EQ(kernel_says(claim + "(induct (- n 1)))"), "holds");
  EXPECT_EQ(kernel_says(claim + ")"), "obligation t fails");
}

TEST(ProofKernel, ProvesByAnOrder) {
  EXPECT_EQ(kernel_says(R"(
    (declare-sort S 0) (well-founded below S)
    (theorem t ((a S) (b S)) (not (and (below a b) (below b a))) (by-order below a) (induct b a)))"),
            "holds");
}

TEST(ProofKernel, ProvesAlongAPlay) {
  const std::string play = "(play even ((n Int)) (0) () true ((+ n 2)))";
  EXPECT_EQ(kernel_says(play + "(theorem t ((n Int)) (= (mod n 2) 0) (along even))"), "holds");
  EXPECT_EQ(kernel_says(play + "(theorem t ((n Int)) (> n 0) (along even))"),
            "obligation t-start fails");
  EXPECT_EQ(kernel_says(play + "(theorem t ((n Int)) (< n 9) (along even))"),
            "obligation t-step fails");
  EXPECT_TRUE(kernel_refuses("t, whose variables", play + "(theorem t () true (along even))"));
}

TEST(ProofKernel, RefusesACircularUse) {
  EXPECT_TRUE(kernel_refuses("t, which is not yet proved", "(theorem t () false (use t))"));
  EXPECT_TRUE(
      kernel_refuses("t, which is not yet proved", "(theorem t () false (have h false (use t)))"));
}

TEST(ProofKernel, RefusesAUseOfALaterLemma) {
  EXPECT_TRUE(kernel_refuses("later, which is not yet proved",
                             "(theorem t () true (use later)) (lemma later () true)"));
}

TEST(ProofKernel, RefusesAnUnguardedInductionHypothesis) {
  EXPECT_TRUE(kernel_refuses("an induction hypothesis with no order",
                             "(theorem t ((n Int)) (> n 0) (induct n))"));
}

TEST(ProofKernel, GivesTheHypothesisOnlyOfWhatIsLesser) {
  for (const std::string terms : {"n", "(+ n 1)", "_"}) {
    EXPECT_EQ(kernel_says("(theorem t ((n Int)) (< n 0) (by-measure n) (induct " + terms + "))"),
              "obligation t fails");
  }
}

TEST(ProofKernel, RefusesAnOrderNotDeclaredWellFounded) {
  EXPECT_TRUE(kernel_refuses("<, which is not well-founded",
                             "(theorem t ((n Int)) false (by-order < n) (induct (- n 1)))"));
}

TEST(ProofKernel, AMeasureCannotFallForEver) {
  EXPECT_EQ(kernel_says("(theorem t ((n Int)) false (by-measure n) (induct (- n 1)))"),
            "obligation t fails");
  EXPECT_EQ(kernel_says("(theorem t ((n Int)) false (by-measure 0 n) (induct (- n 1)))"),
            "obligation t fails");
  EXPECT_NE(kernel_says("(theorem t ((x Real)) (<= x 0.0) (by-measure x) (induct (/ x 2.0)))"),
            "holds");
}

TEST(ProofKernel, RefusesAPlayThatMentionsItself) {
  EXPECT_TRUE(kernel_refuses("the play p", "(play p ((n Int)) (0) () (not (p 1)) ((+ n 1)))"));
}

TEST(ProofKernel, RefusesReservedNames) {
  EXPECT_TRUE(kernel_refuses("the name ?n", "(declare-const ?n Int)"));
  EXPECT_TRUE(kernel_refuses("the name 1?n", "(theorem t ((n Int)) (= n (* 1?n)))"));
  EXPECT_TRUE(kernel_refuses("the name :named",
                             "(theorem t ((x Real)) (= x 0.0) (let y Int (! 0 :named x)))"));
}

// Z3 would take each of these for a second function of the same name.
TEST(ProofKernel, RefusesASecondMeaningForAName) {
  for (const char* proof : {
           "(define-fun not ((b Bool)) Bool false) (theorem t () false)",
           "(lemma l ((n Int)) true) (define-fun l ((b Bool)) Bool b)",
           "(lemma l ((n Int)) true) (declare-datatypes ((D 0)) (((d (l Bool)))))",
           "(lemma l ((n Int)) true) (lemma l ((b Bool)) true)",
           "(declare-sort S 0) (well-founded r S) (define-fun r ((a Int) (b Int)) Bool true)",
           "(theorem t ((x Real)) (= x 0.0) (let x Int 0))",
           "(theorem t ((x Int)) (= x 0) (choose ((x Int)) (= x 0)))",
           R"((declare-const c Int) (play p ((x Real)) (c) () false (x))
              (theorem t ((x Real)) (= x 0.0) (along p) (at-start (let c Real 0.0))))",
       }) {
    EXPECT_TRUE(kernel_refuses("a second meaning", proof)) << proof;
  }
}

TEST(ProofKernel, RefusesARawAssertion) {
  EXPECT_TRUE(kernel_refuses("the command assert", "(assert false) (theorem t () false)"));
  EXPECT_TRUE(kernel_refuses("the step assert", "(theorem t () false (assert false))"));
  EXPECT_TRUE(kernel_refuses("the command define-fun-rec", "(define-fun-rec f () Bool (not f))"));
}

// If the sort has one member, the set of it is the full set.
TEST(ProofKernel, RefusesAConstantTrueArray) {
  const auto differs_from = [](const std::string& set) {
    return "(declare-sort V 0) (define-fun none () (Array V Bool) ((as const (Array V Bool)) "
           "false))"
           "(theorem t ((v V)) (distinct (store none v true) " +
           set + "))";
  };
  EXPECT_EQ(kernel_says(differs_from("none")), "holds");
  for (const char* full : {"((as const (Array V Bool)) true)", "(lambda ((w V)) true)",
                           "(complement none)", "((_ map not) none)"}) {
    EXPECT_TRUE(kernel_refuses("a constant array", differs_from(full))) << full;
  }
  EXPECT_TRUE(
      kernel_refuses("a variable named false",
                     differs_from("(let ((false true)) ((as const (Array V Bool)) false))")));
}

TEST(ProofKernel, AFalseTheoremDoesNotHold) {
  EXPECT_EQ(kernel_says("(theorem t ((n Int)) (> (+ n n) n))"), "obligation t fails");
  EXPECT_EQ(kernel_says("(theorem t () false (have h false))"), "obligation t-h fails");
}

TEST(ProofKernel, NeitherAChoiceNorAModelIsAnAssumption) {
  EXPECT_EQ(kernel_says("(theorem t ((n Int)) (> n 0) (choose ((k Int)) (< 0 k n)))"),
            "obligation t fails");
  EXPECT_EQ(kernel_says("(theorem t ((n Int)) (> n 0) (model (> n 0)))"), "obligation t fails");
}

TEST(ProofKernel, ContradictoryHypothesesDoNotHold) {
  EXPECT_EQ(kernel_says(R"(
    (declare-fun f (Int) Int) (definition f-is ((n Int)) (= (f n) (+ (f n) 1)))
    (theorem t () false (use f-is 0)))"),
            "the hypotheses of obligation t have no model");
}

TEST(ProofKernel, AProofNeedsATheoremOfItsOwn) {
  EXPECT_EQ(kernel_says(""), "the proof has no theorem");
  EXPECT_EQ(kernel_says("(lemma l () true)"), "the proof has no theorem");
  const auto other = [](const std::string& /*name*/) { return "(theorem t () true)"; };
  EXPECT_EQ(kernel_says("(include other)", other), "the proof has no theorem");
}

}  // namespace
}  // namespace gweiqi::smt
