#include "model/go/rules.hpp"

#include <gweiqi/error.hpp>

#include "model/text/wording.hpp"

namespace gweiqi {

std::vector<GoRules> members(RuleSets sets) {
  std::vector<GoRules> list;
  for (const GoKo ko : kGoKoRules) {
    for (const GoRules rules : {GoRules{ko, false}, GoRules{ko, true}}) {
      if (sets[rules.index()]) list.push_back(rules);
    }
  }
  return list;
}

RuleSets with_equivalents(RuleSets sets, std::size_t size) {
  // On 2x2 a suicide leaves the board as it was or empty, and positional superko bars both.
  const RuleSets positional =
      GoRules{GoKo::Positional, false}.alone() | GoRules{GoKo::Positional, true}.alone();
  return size == 2 && (sets & positional).any() ? sets | positional : sets;
}

GoKo parse_go_ko(std::string_view word) {
  std::vector<std::string> known;
  for (const GoKo ko : kGoKoRules) {
    if (word == known.emplace_back(name_of(ko))) return ko;
  }
  throw InputError(in_quotes(word) + " is not one of the ko rules " + joined(known, ", ") +
                   suggestion(word, known));
}

std::string name_of(GoKo ko) {
  constexpr const char* kNames[] = {"simple", "per-player", "situational", "positional"};
  return kNames[static_cast<std::size_t>(ko)];
}

std::string name_of(GoRules rules) {
  return name_of(rules.ko) + (rules.ko == GoKo::Simple ? " ko" : " superko") +
         (rules.suicide ? ", suicide allowed" : ", suicide forbidden");
}

}  // namespace gweiqi
