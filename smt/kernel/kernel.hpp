// The only code that makes a theorem. It reads a proof, one command at a time, and has a solver
// decide each obligation. docs/proofs.md gives the commands and why each is sound.
//
// Terms are SMT-LIB, and the kernel only screens their words. A statement becomes a define-fun over
// its variables, so an instance of it is an application, and the solver does the substituting.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "smt/kernel/sexpr.hpp"

namespace gweiqi::smt {

/// Whole SMT-LIB problems.
struct Obligation {
  std::string name;
  std::string refutation;  ///< The hypotheses and the negated goal: it must be unsatisfiable.
  std::string hypotheses;  ///< They alone must be satisfiable. Empty if there are none.
};

class Kernel {
 public:
  /// `discharge` throws unless the obligation holds.
  explicit Kernel(std::function<void(const Obligation&)> discharge)
      : discharge_(std::move(discharge)) {}

  /// Throws InternalError on a command that is ill-formed or not allowed.
  void run(const Sexpr& command);

 private:
  /// The states that some first state and some steps lead to.
  struct Play {
    Sexpr variables, first, step_variables, allowed, next;
  };
  /// What is known at some point of a proof.
  struct Scope {
    std::string lemma;
    const Sexpr* variables;
    std::set<std::string> taken;  // The names that have a meaning here.
    std::string order;  // Names the relation that guards the induction hypothesis, if there is one.
    std::string text;
    std::string aids;
    std::size_t hypotheses = 0;

    void fix(const Sexpr& constants);
    void assume(const std::string& name, const std::string& fact);
  };

  void state(const std::string& name, const Sexpr& variables, const std::string& body);
  void declare_play(const Sexpr& command);
  void prove(const Sexpr& lemma);
  void prove_along(const Sexpr& lemma);
  std::string order_for(const Sexpr& lemma);
  void follow(const Sexpr& steps, std::size_t first, const std::string& part, Scope& scope);
  void conclude(const std::string& name, const std::string& goal, const Scope& scope);

  std::function<void(const Obligation&)> discharge_;
  std::vector<std::string> preamble_;   // Declarations and define-funs, and never an assertion.
  std::map<std::string, Sexpr> known_;  // The variables of each definition and proved lemma.
  std::map<std::string, Play> plays_;
  std::set<std::string> orders_;
  std::set<std::string> taken_;  // The name of each function and constant in the preamble.
};

}  // namespace gweiqi::smt
