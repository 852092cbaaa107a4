#pragma once

#include <gweiqi/machine.hpp>

#include "checks/verdict/evidence.hpp"
#include "smt/finding.hpp"

namespace gweiqi {

struct Theory;
const Theory& standard_theory();

enum class Effort { Quick, Default, Deep };

std::string name_of(Effort effort);

/// A setting that may depend on the effort.
template <typename T>
class ByEffort {
 public:
  constexpr ByEffort(T always) : values_{always, always, always} {}
  constexpr ByEffort(T quick, T standard, T deep) : values_{quick, standard, deep} {}
  constexpr T at(Effort effort) const { return values_[static_cast<int>(effort)]; }

 private:
  std::array<T, 3> values_;
};

/// What a run is about. Tests put a broken machine, broken rules or a wrong theory here.
struct Context {
  std::uint64_t seed = 0;
  Effort effort = Effort::Default;
  Budget budget;
  std::string export_prefix;  ///< For SMT-LIB files: "DIR/" for a run, "DIR/CLAIM" within a claim.
  const Machine* machine = &standard_machine();
  const smt::Rules* rules = &smt::standard_rules();
  const Theory* theory = &standard_theory();

  /// `part` tells one method's files from another's.
  smt::Options smt_options(const std::string& part) const;
};

/// One way to decide a claim. It may run beside others, on any thread, and may throw InternalError.
using Check = std::function<std::vector<Evidence>(const Context&)>;

struct Claim {
  std::string id;
  std::string statement;
  /// Refuted for a claim that is false; otherwise the weakest verdict that will do.
  ByEffort<Verdict> required;
  std::vector<Check> checks;
  /// Each of our methods is there for a reason, so one that falls short is not made up for by
  /// another.
  bool needs_every_method = true;

  bool expected_to_hold() const { return required.at(Effort::Default) != Verdict::Refuted; }
};

}  // namespace gweiqi
