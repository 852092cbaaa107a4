// A position of Go in the model's sense: a legal and unfinished game so far, and its rules.
#pragma once

#include "model/go/line.hpp"

namespace gweiqi {

class GoPosition {
 public:
  GoPosition(GoBoard start, Player first, Ko ko, bool suicide)
      : line_(std::move(start), first), ko_(ko), suicide_(suicide) {}

  const GoLine& line() const { return line_; }
  const GoBoard& board() const { return line_.board(); }
  Ko ko() const { return ko_; }
  bool suicide() const { return suicide_; }
  GoRules rules() const;

  /// Whether the player to move may do this. A pass is always allowed.
  bool allows(GoMove move) const { return line_.ruling(move).allowing[rules().index()]; }
  /// All that are allowed, in the order of the points and the pass last.
  std::vector<GoMove> moves() const;
  bool is_ended_by(GoMove move) const { return !move && line_.follows_pass(); }
  /// Requires a move that is not allowed, or that would end the game.
  std::string objection(GoMove move) const;
  /// Throws InputError on such a move.
  void play(GoMove move);

 private:
  GoLine line_;
  Ko ko_;
  bool suicide_;
};

}  // namespace gweiqi
