#include "smt/bounded/bounded_search.hpp"

#include <fmt/format.h>

#include "model/io/notation.hpp"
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
        const std::string name =
            fmt::format("n{}-{}-{}-{}-first", games.size(), name_of(rules.ko),
                        rules.free_start ? "free" : "fixed", name_of(rules.first));
        if (const auto model = session.satisfy(name, broken, games.logic())) {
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
