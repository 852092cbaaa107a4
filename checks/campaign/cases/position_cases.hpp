// The cases of a campaign on a family. Each comes with its value, and the cheapest come first.
#pragma once

#include "checks/campaign/cases/case_source.hpp"

namespace gweiqi {

using Progress = std::function<void(const std::string&)>;

/// Rounds of up to 1,000 different positions, each prepared when its first slot is asked for. Slots
/// stay empty if the family has too few within the limit on work.
CaseSource aimed_positions(const Position& start, const FamilyOptions& options,
                           const Budget& budget, const Progress& progress = {});

/// Every position within that many moves of the start. Throws InputError if they are too many.
CaseSource all_positions_within(std::size_t moves, const Position& start,
                                const FamilyOptions& options, const Budget& budget,
                                const Progress& progress = {});

}  // namespace gweiqi
