// A referee's witness in words, as a diagram and as SGF.
#pragma once

#include "checks/referee/witness.hpp"

namespace gweiqi {

class GoWitnessView {
 public:
  explicit GoWitnessView(const GoWitness& witness);

  /// What went wrong, in a sentence without its full stop.
  std::string reason() const;
  /// The moves that stand at the last command, then its own, such as "A3" and "pass".
  std::vector<std::string> moves() const;
  /// The board that the last command met.
  const GoBoard& board() const { return line_.board(); }
  /// That board, and beside it what the last move makes of it.
  std::string diagram(const std::string& indent) const;
  /// File format 4. An undo or an earlier game shows only in the comment, which has the commands.
  std::string sgf(const std::string& engine) const;

 private:
  std::string what_the_move_does() const;
  std::string wrong_move() const;
  /// With the last command's move, if it has one.
  GoLine whole_line() const;

  const GoWitness& witness_;
  GoLine line_;
  std::optional<Exchange> question_;  // The last command, if it has a move.
};

}  // namespace gweiqi
