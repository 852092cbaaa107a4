// Solvers of Go, Hex and the heap games with one realistic slip each. They measure how well a
// campaign on a family finds bugs.
#pragma once

#include "checks/campaign/campaign.hpp"

namespace gweiqi {

struct BoardMutant {
  std::string name;
  std::string family;
  FamilyOptions options;
  std::function<Reply(const Position&)> answer;
  std::string cause;  ///< Part of the one that must be named. Empty if none may be.

  CampaignReport check(std::uint64_t seed) const;
  /// The size of its smallest failing position, by trying them all. `failing` is any one of them.
  std::uint64_t smallest_failure(const Position& failing) const;
};

const std::vector<BoardMutant>& board_mutants();

/// The alpha-beta search that several of them spoil. Beyond four points it soon gives up.
Reply sound_go_solver(const Position& position);

}  // namespace gweiqi
