// A claim about moves that do not exist is easily true, so lines that give none are pointed out.
#include <gweiqi/error.hpp>

#include "smt/induction/games.hpp"
#include "smt/language/claim_files.hpp"

namespace gweiqi::smt {

std::vector<IdleLine> idle_lines(const ClaimFile& transform, const Options& options) {
  Session session(options);
  const AnyPair pair(session, transform);
  const std::vector<MoveLine>& lines = transform.moves;
  std::vector<bool> applies;
  for (const MoveLine& line : lines) {
    const Spot from{line.from.tag, fresh("u", pair.source_vertices())};
    const Spot to{line.to.tag, fresh("v", pair.source_vertices())};
    try {
      applies.push_back(
          session.satisfy("", pair.axioms() && pair.meaning().gives(line, from, to)).has_value());
    } catch (const LimitReached&) {
      applies.push_back(true);
    }
  }

  std::vector<bool> reached(transform.tags.size());
  reached[transform.start.tag] = true;
  for (std::size_t round = 1; round < reached.size(); ++round) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (applies[i] && reached[lines[i].from.tag]) reached[lines[i].to.tag] = true;
    }
  }
  std::vector<IdleLine> idle;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!applies[i] || !reached[lines[i].from.tag]) idle.push_back({i, applies[i]});
  }
  return idle;
}

}  // namespace gweiqi::smt
