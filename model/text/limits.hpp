// What any file may hold, whatever its format. Families refuse to build a game beyond these too.
#pragma once

#include <cstddef>

#include <gweiqi/error.hpp>

#include "model/text/wording.hpp"

namespace gweiqi::limits {

inline constexpr std::size_t kFileBytes = std::size_t{512} << 20;
inline constexpr std::size_t kNesting = 32;
inline constexpr std::size_t kVertices = 5'000'000;
inline constexpr std::size_t kMoves = 40'000'000;
inline constexpr std::size_t kNameBytes = 1'000;
/// For one number and for all of a file's numbers, with exponents written out.
inline constexpr std::size_t kDigits = 4'000;
inline constexpr std::size_t kTotalDigits = 200'000'000;

/// cgraph spends a kilobyte on each subgraph, and a word for each attribute on every node.
inline constexpr std::size_t kDotSubgraphs = 1'000'000;
inline constexpr std::size_t kDotAttributes = 200;

/// For the main line of one game in an SGF file. Judging keeps a board for each move.
inline constexpr std::size_t kRecordMoves = 250'000;
inline constexpr std::size_t kRecordSetUps = 10'000;
inline constexpr std::size_t kRecordValues = 1'000'000;

/// Throws InputError if `count` of these `things` are more than `most`.
inline void check(std::size_t count, std::size_t most, std::string_view things) {
  if (count > most)
    throw InputError("beyond the limit of " + grouped(most) + ' ' + std::string(things));
}

}  // namespace gweiqi::limits
