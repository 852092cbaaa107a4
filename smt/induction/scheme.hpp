// The arguments that the prover knows. None of this is trusted: it only writes proofs for the
// kernel.
//
// Each argument states its obligations twice. As goals in a small world they show which invariant
// and which instances of lemmas are needed, and as a script they go to the kernel.
#pragma once

#include "smt/induction/problem.hpp"
#include "smt/language/claim_files.hpp"

namespace gweiqi::smt {

/// One way to go about a claim.
struct Plan {
  Argument::Kind kind;
  std::string name = "main";  ///< Of its lemmas.
  Expr statement;             ///< What it shows, which may be one half of an equation.
  std::vector<Expr> stops;    ///< Where the target may be between two steps of the source.
  bool aligned = true;        ///< If not, only the hints say how the two games stand.
  std::vector<Expr> invariant;
  std::vector<Expr> about_values;  ///< What is shown by induction on the remaining play instead.

  Term holds(const Problem& problem, const Moment& moment) const;
  /// `NAME.holds` in SMT-LIB, of `s` and either `t` or `n`.
  std::string define_invariant(const Problem& any) const;
};

struct Goal {
  /// An instance that a proof may use, with the steps that give it.
  struct Fact {
    Term term;
    std::string steps;
    std::size_t depth = 0;
  };
  struct Name {
    std::string name, step;
  };
  /// How a model of the negation goes wrong.
  struct Trouble {
    std::string words;
    std::optional<SymbolicStep> source, target;
    std::optional<Moment> next;  ///< Where the invariant should hold.
  };

  std::string name;
  std::vector<Moment> moments;  ///< The invariant holds at these.
  Terms given;
  Term wanted;
  std::function<Trouble(const z3::model&)> trouble;
  std::vector<Fact> facts;
  std::vector<Name> names;
  std::string premise;  ///< In SMT-LIB, if the goal is one case of a lemma.

  /// Its facts, after the names that they need.
  std::string steps() const;
};

struct Derivation {
  std::string lemmas;
  std::string steps;  ///< Of the claim, from those.
};

struct Scheme {
  std::vector<Goal> (*goals)(const Plan& plan, const Problem& small, const Problem& any);
  /// Each goal keeps only the facts that it needed.
  Derivation (*script)(const Plan& plan, const Problem& any, const std::vector<Goal>& goals);
};

/// The plays of the two games match one to one.
Scheme bisimulation();
/// The values of the two games compare as the statement says.
Scheme simulation();
/// The statement follows from what holds in every state of one game.
Scheme invariance();

/// The invariant holds before the first step.
Goal start_goal(const Plan& plan, const Problem& small);

/// Names the states that a few steps lead to, and adds to a goal what minimax says of them.
class Lookahead {
 public:
  struct Node {
    std::string name;
    SymbolicState state;
    Term value;
    Term is_nearer_end;  ///< Than the root, by the facts about the steps from there.
    Term legal;          ///< Each step from the root was allowed.
    SymbolicStep best;
    std::size_t depth;
  };
  using Value = std::function<Term(const SymbolicState&)>;

  /// Without `value`, each node has a constant.
  Lookahead(Goal& goal, const Side& side, Value value = {})
      : goal_(goal), side_(side), value_(std::move(value)) {}

  const Node& root(const std::string& name, const SymbolicState& state);
  /// Null if the step is plainly not allowed. `text` is the vertex in SMT-LIB.
  const Node* move(const Node& from, const Term& to, const std::string& text);
  const Node* pass(const Node& from);
  /// The passes that end the play.
  void pass_out(const Node* from);

 private:
  const Node* step(const Node& from, const SymbolicStep& step, const std::string& text);
  void state_minimax(const Node& node);

  Goal& goal_;
  const Side& side_;
  Value value_;
  std::map<std::string, Node> nodes_;  // By the steps that lead there.
  std::set<std::string> stated_;
};

}  // namespace gweiqi::smt
