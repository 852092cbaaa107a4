#include "smt/bounded/bounded_search.hpp"

#include <fmt/format.h>

#include "smt/bounded/all_games.hpp"

namespace gweiqi::smt {

Finding bounded_search(Breach breach, const Variants& variants, std::size_t max_vertices,
                       const Options& options) {
  std::optional<Game> witness;
  std::size_t finished = 0;
  Finding finding = attempt(options, [&](Session& session) {
    for (; finished < max_vertices; ++finished) {
      for (const RuleSet& rules : variants.rule_sets()) {
        AllGames games(session, finished + 1, rules, variants.owners);
        const Term broken = breach(games);
        const std::string name = fmt::format("n{}-{}", games.size(), file_name_of(rules));
        if (const auto model = session.satisfy(name, broken, Logic::Boolean)) {
          witness = games.game_in(*model);
          return;
        }
      }
    }
  });
  finding.max_vertices = finished;
  if (witness) finding.kind = Finding::Kind::Counterexample;
  finding.game = std::move(witness);
  return finding;
}

}  // namespace gweiqi::smt
