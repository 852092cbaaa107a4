// The catalogue's claims about the built-in transforms.
#include "checks/claims/catalogue.hpp"
#include "checks/claims/file_methods.hpp"
#include "model/language/read_claim.hpp"

namespace gweiqi {
namespace {

using Sizes = ByEffort<std::size_t>;

Check check_of(const ClaimFile& transform, const std::string& scope,
               const std::function<Evidence(const ClaimFile&, const Context&)>& method) {
  return [=](Context context) -> std::vector<Evidence> {
    if (!scope.empty() && !context.export_prefix.empty()) context.export_prefix += '-' + scope;
    Evidence evidence = method(transform, context);
    if (evidence.scope.empty()) evidence.scope = scope;
    return {evidence};
  };
}

std::vector<Check> searches(const ClaimFile& transform, Sizes enumerated, Sizes bounded,
                            const std::string& scope = "") {
  const auto random = [](const ClaimFile& subject, const Context& context) {
    return test_transform(subject, Sizes(100, 1'000, 20'000).at(context.effort), 6, context);
  };
  const auto exhaustive = [=](const ClaimFile& subject, const Context& context) {
    return enumerate_transform(subject, enumerated.at(context.effort), 1e7, context);
  };
  const auto by_z3 = [=](const ClaimFile& subject, const Context& context) {
    return TransformSearch(subject).extend(bounded.at(context.effort), context);
  };
  return {check_of(transform, scope, random), check_of(transform, scope, exhaustive),
          check_of(transform, scope, by_z3)};
}

Claim proved(const std::string& name, std::string statement, Sizes enumerated, Sizes bounded) {
  const ClaimFile transform = read_claim(name);
  Claim claim{name, std::move(statement), Verdict::Proved,
              searches(transform, enumerated, bounded)};
  claim.checks.push_back(
      check_of(transform, "", [](const ClaimFile& subject, const Context& context) {
        return induct_on_transform(subject, context);
      }));
  return claim;
}

Claim refuted_both_ways(const std::string& name, std::string statement) {
  Claim claim{name, std::move(statement), Verdict::Refuted};
  ClaimFile transform = read_claim(name);
  for (const Preserved preserved : {Preserved::Value, Preserved::Plays}) {
    transform.preserves = preserved;
    for (Check& check : searches(transform, 4, 5, name_of(preserved))) {
      claim.checks.push_back(std::move(check));
    }
  }
  return claim;
}

}  // namespace

std::vector<Claim> transform_claims() {
  return {
      proved("add-start", "A new start with a move to every vertex has the plays of a free start",
             {3, 4, 4}, {4, 7, 9}),
      proved("mover-tag", "Tagging each vertex with its mover gives the plays of per-player ko",
             {2, 3, 3}, {3, 5, 6}),
      proved("drop-owners", "Gates that punish the wrong mover keep the value of owned moves",
             {2, 3, 3}, {4, 5, 5}),
      refuted_both_ways("flip-tag", "A tag that flips with each move simulates per-player ko"),
  };
}

}  // namespace gweiqi
