// What `judge` says about a record of Go.
#pragma once

#include "model/go/illegal_moves.hpp"

namespace gweiqi {

struct RecordReport {
  GoRules rules;  ///< Those that the verdict is about.
  GoRecord record;
  IllegalMoves faults;
  std::size_t game = 0;   ///< The record's number in its file, or 0 if it is not from a file.
  std::size_t games = 0;  ///< In the file, or 0 unless they were all judged.
  std::vector<std::size_t> illegal_games;
  std::vector<std::string> warnings;

  bool is_legal() const { return !faults[rules.index()]; }
};

std::string record_text(const RecordReport& report);
std::string record_json(const RecordReport& report);

}  // namespace gweiqi
