// What was said to an engine, in the four commands that bear on the rules. Judging, shrinking and
// the witness all work on this, so a witness is exactly what the engine was sent.
#pragma once

#include "model/go/line.hpp"

namespace gweiqi {

inline constexpr std::size_t kLongestGame = 2000;

struct Exchange {
  enum class Verb : std::uint8_t { ClearBoard, Play, IsLegal, Undo };

  Verb verb = Verb::ClearBoard;
  Player player = Player::Max;
  GoMove move;
  bool accepted = true;  ///< The engine's answer.

  bool is_question() const { return verb == Verb::Play || verb == Verb::IsLegal; }
  bool is_pass() const { return is_question() && !move; }
};

/// Whose move this is in a game that Black begins.
inline Player mover_of(std::size_t number) { return number % 2 == 1 ? Player::Max : Player::Min; }

/// It begins with clear_board.
using Transcript = std::vector<Exchange>;

/// "play black A1". The board gives the size.
std::string gtp_command(const Exchange& exchange, const GoBoard& board);

/// Whether the command can come next: it is in turn, does not end the game, and has a move to undo.
bool can_follow(const GoLine& line, const Exchange& exchange);
/// Does to the line what the engine did to its own. Requires can_follow().
void follow(GoLine& line, const Exchange& exchange);
/// The line that the last command met.
GoLine line_before_last(const Transcript& transcript, std::size_t size);

}  // namespace gweiqi
