// The games of a campaign as a function of their place in it, which gives jobs, shards and the
// replay of earlier requests for nothing.
#pragma once

#include <gweiqi/check_options.hpp>

#include "checks/campaign/cases/expectation.hpp"
#include "checks/campaign/cases/stage.hpp"

namespace gweiqi {

struct Case {
  Request request;  ///< A game's vertices have no names.
  Stage stage = Stage::Random;
  std::optional<Expected> expected;  ///< If it was made with its value.
  std::string origin;                ///< "FILE:LINE", if it was read.
};

struct CaseSource {
  std::uint64_t slots = 0;
  /// A slot may be empty. Any thread may call this.
  std::function<std::optional<Case>(std::uint64_t slot)> at;
  std::size_t complete_up_to = 0;     ///< The size up to which its stages list every game.
  std::vector<std::string> left_out;  ///< A sentence for whatever was found and is not among them.
  /// If set: the same for what it has met in making the cases so far, or nothing.
  std::function<std::string()> passed_over;
};

/// Rounds of tiny, random, varied and constructed games, each round cheapest first. No slot is
/// empty.
CaseSource generated_cases(const CheckOptions& options, const Budget& budget);

/// Every game of one size that the limits allow, without history, fewest moves first. Up to 3
/// vertices they are labelled and pay -1, 0 or 1; beyond, they are up to isomorphism and pay 0
/// or 1. Throws LimitReached if they are too many to list.
CaseSource all_cases_of_size(std::size_t vertices, const GameOptions& limits, const Budget& budget);
CaseSource all_cases_up_to(std::size_t vertices, const GameOptions& limits, const Budget& budget);

/// Whether a campaign with these options might send such a game: it keeps to the limits, and has
/// many plays only if deep or hard games are wanted.
bool is_fair(const Game& game, const CheckOptions& options);

struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

/// The slots index, index + count, index + 2 count, ...
CaseSource share_of(CaseSource source, Shard shard);

}  // namespace gweiqi
