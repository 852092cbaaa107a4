#include "smt/kernel/script.hpp"

#include <gweiqi/error.hpp>

#include <mutex>
#include <unordered_set>

#include "model/text/wording.hpp"
#include "smt/kernel/kernel.hpp"
#include "smt/rules/rules_text.hpp"
#include "smt/solver/session.hpp"

namespace gweiqi::smt {
namespace {

constexpr std::pair<std::string_view, std::string_view> kProofFiles[] = {
#include "proofs.inc"
};

bool has_model(const std::string& name, const std::string& problem, const Options& options) {
  constexpr std::uint64_t kFirstTry = 400'000;  // The plain solver is much quicker to set up.
  Session session(options);
  const auto ask = [&](Logic logic, std::uint64_t work) {
    z3::solver solver = session.solver(logic, work);
    try {
      solver.add(session.context().parse_string(problem.c_str()));
    } catch (const z3::exception& error) {
      throw InternalError("obligation " + name + " is ill-formed: " + error.msg());
    }
    return session.satisfiable(solver);
  };
  try {
    return ask(Logic::General, kFirstTry);
  } catch (const LimitReached&) {
    return ask(Logic::Any, options.budget.work);
  }
}

/// Whether Z3 gives the whole problem this answer. Proofs share their first lemmas, so a problem
/// that came out as expected is not solved again.
bool comes_out(bool satisfiable, const std::string& name, const std::string& problem,
               const Options& options) {
  static std::mutex mutex;
  static std::unordered_set<std::string> settled[2];
  std::unique_lock lock(mutex);
  const bool known = settled[satisfiable ? 1 : 0].contains(problem);
  lock.unlock();
  options.budget.check();
  if (!known) {
    if (has_model(name, problem, options) != satisfiable) {
      export_problem(options, name, problem, !satisfiable);
      return false;
    }
    lock.lock();
    settled[satisfiable ? 1 : 0].insert(problem);
  }
  export_problem(options, name, problem, satisfiable);
  return true;
}

class Script {
 public:
  Script(const Options& options, const ProofFiles& files, bool wants_models, Finding& finding)
      : options_(options),
        files_(files),
        wants_models_(wants_models),
        finding_(finding),
        kernel_([this](const Obligation& next) { discharge(next); }) {}

  void run(std::string_view text) {
    for (const Sexpr& command : read_sexprs(text)) {
      if (command.is("rules")) {
        run(rules_text(*options_.rules, command[1].atom, command[2].atom));
      } else if (!command.is("include")) {
        kernel_.run(command);
        if (command.is("theorem") && depth_ == 0) has_theorem_ = true;
      } else if (included_.insert(command.text()).second) {
        std::string file = files_(command[1].atom);
        for (std::size_t i = 2; i < command.items.size(); ++i) {
          file = replaced(file, '$' + std::to_string(i - 1), command[i].text());
        }
        ++depth_;
        run(file);
        --depth_;
      }
    }
  }

  /// Whether the proof itself has one, and not only a file that it includes.
  bool has_theorem() const { return has_theorem_; }

 private:
  void discharge(const Obligation& obligation) {
    std::string name = obligation.name;
    try {
      if (!comes_out(false, name, obligation.refutation, options_)) {
        throw ProofFailed("obligation " + name + " fails");
      }
      name += "-hypotheses";
      if (wants_models_ && !obligation.hypotheses.empty() &&
          !comes_out(true, name, obligation.hypotheses, options_)) {
        throw ProofFailed("the hypotheses of obligation " + obligation.name + " have no model");
      }
    } catch (const LimitReached& limit) {
      options_.budget.check();
      throw LimitReached(limit.what() + (" at " + name));
    }
    ++finding_.queries;
  }

  const Options& options_;
  const ProofFiles& files_;
  bool wants_models_;
  Finding& finding_;
  Kernel kernel_;
  std::set<std::string> included_;
  std::size_t depth_ = 0;
  bool has_theorem_ = false;
};

Finding checked(std::string_view proof, const Options& options, const ProofFiles& files,
                bool wants_models) {
  Finding finding;
  try {
    Script script(options, files, wants_models, finding);
    script.run(proof);
    if (!script.has_theorem()) throw ProofFailed("the proof has no theorem");
    finding.kind = Finding::Kind::Holds;
  } catch (const ProofFailed& failure) {
    finding.reason = failure.what();
  } catch (const LimitReached& limit) {
    finding.reason = std::string("stopped by ") + limit.what();
  }
  return finding;
}

}  // namespace

std::string builtin_proof(const std::string& name) {
  for (const auto& [path, text] : kProofFiles) {
    if (path == name) return std::string(text);
  }
  throw InternalError("there is no proof file " + name);
}

Finding check_proof(std::string_view proof, const Options& options, const ProofFiles& files) {
  return checked(proof, options, files, true);
}

Finding check_written_proof(std::string_view proof, const Options& options) {
  return checked(proof, options, builtin_proof, false);
}

}  // namespace gweiqi::smt
