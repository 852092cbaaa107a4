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
  bool is_ended_by(GoMove move) const { return !move && line_.follows_pass(); }
  /// Throws InputError, which says why, if the move is not allowed or would end the game.
  void play(GoMove move);

 private:
  GoLine line_;
  Ko ko_;
  bool suicide_;
};

}  // namespace gweiqi
