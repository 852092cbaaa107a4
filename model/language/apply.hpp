#pragma once

#include <gweiqi/budget.hpp>
#include <gweiqi/literal_rules.hpp>

#include "model/language/claim_file.hpp"

namespace gweiqi {

/// Where a target vertex comes from.
struct Origin {
  std::size_t tag = 0;
  std::optional<Vertex> source;  ///< Empty for a new vertex.

  bool operator==(const Origin&) const = default;
};

/// A target game, whose vertices are named like "same(a)" and come tag by tag.
struct Transformed {
  Game game;
  std::vector<Origin> origins;  ///< One a vertex.

  /// The play without its tags and its new vertices.
  Play erase_tags(const Play& play) const;
};

/// Throws InputError unless `source` follows the transform's `from` rules, with Max first and no
/// history; and LimitReached when out of budget, or if no game file could hold the target.
Transformed apply_transform(const ClaimFile& transform, const Game& source,
                            const Budget& budget = {});

}  // namespace gweiqi
