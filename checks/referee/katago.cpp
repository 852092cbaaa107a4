#include "checks/referee/katago.hpp"

#include <algorithm>
#include <cmath>

#include "model/text/wording.hpp"

namespace gweiqi {

std::optional<std::vector<bool>> legal_by_policy(const GtpReply& reply, std::size_t points) {
  const std::vector<std::string> words = reply.words();
  auto word = std::ranges::find(words, "policy");
  if (!reply.success || word == words.end()) return std::nullopt;
  std::vector<bool> legal;
  while (++word != words.end()) {
    const std::optional<double> share = gtp_float(*word);
    if (!share) break;
    legal.push_back(!std::isnan(*share));
  }
  return legal.size() == points ? std::optional(legal) : std::nullopt;
}

KataRules kata_rules(GtpEngine& engine) {
  if (!engine.knows("kata-get-rules")) return {};
  const std::string text = lower_case(joined(engine.ask("kata-get-rules").words(), ""));
  const auto says = [&](std::string_view what) { return text.find(what) != std::string::npos; };
  KataRules rules{.has_button = says(R"("hasbutton":true)")};
  if (says(R"("scoring":"territory")")) {
    rules.other_scoring = "the engine counts territory, not area";
  } else if (says(R"("tax":"seki")") || says(R"("tax":"all")") || rules.has_button) {
    rules.other_scoring = "the engine's rules have a tax or a button";
  } else if (says(R"("friendlypassok":true)")) {
    rules.other_scoring = "under these rules the engine's final_score is an estimate";
  } else if (says(R"("whitehandicapbonus":"n)")) {
    rules.other_scoring = "the engine may take Black's first moves for a handicap, and charge them";
  }
  return rules;
}

}  // namespace gweiqi
