#include "checks/campaign/coverage.hpp"

#include <numeric>

namespace gweiqi {

std::uint64_t Coverage::games() const {
  return std::accumulate(stages.begin(), stages.end(), std::uint64_t{0}) - in(Stage::Saved);
}

void Coverage::count(const Case& checked, const Reply& reply) {
  ++stages[static_cast<int>(checked.stage)];
  if (checked.stage == Stage::Saved) return;
  max_vertices = std::max(max_vertices, checked.game.size());
  const bool compared = reply.value || reply.at_least || reply.at_most || reply.move;
  if (checked.expected && compared) ++oracles[checked.expected->oracle];
  if (reply.value) ++fields["value"];
  if (reply.at_least) ++fields["at_least"];
  if (reply.at_most) ++fields["at_most"];
  if (reply.move) ++fields["move"];
  if (reply.plays) ++fields["plays"];
}

Coverage& Coverage::operator+=(const Coverage& later) {
  for (std::size_t i = 0; i < kStages; ++i) stages[i] += later.stages[i];
  for (const auto& [name, games] : later.oracles) oracles[name] += games;
  for (const auto& [name, games] : later.fields) fields[name] += games;
  max_vertices = std::max(max_vertices, later.max_vertices);
  if (unknown == 0) first_unknown = later.first_unknown;
  unknown += later.unknown;
  unchecked += later.unchecked;
  return *this;
}

}  // namespace gweiqi
