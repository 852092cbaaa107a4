#include "checks/referee/transcript.hpp"

namespace gweiqi {

using Verb = Exchange::Verb;

std::string gtp_command(const Exchange& exchange, const GoBoard& board) {
  if (!exchange.is_question()) return exchange.verb == Verb::Undo ? "undo" : "clear_board";
  return std::string(exchange.verb == Verb::Play ? "play " : "is_legal ") +
         (exchange.player == Player::Max ? "black " : "white ") +
         (exchange.move ? board.point_name(*exchange.move) : "pass");
}

bool can_follow(const GoLine& line, const Exchange& exchange) {
  if (!exchange.is_question()) return exchange.verb == Verb::ClearBoard || line.moves() > 0;
  return exchange.player == line.to_move() && line.moves() < kLongestGame &&
         !(exchange.is_pass() && line.follows_pass());
}

void follow(GoLine& line, const Exchange& exchange) {
  if (!exchange.accepted) return;
  if (exchange.verb == Verb::ClearBoard) line.clear();
  if (exchange.verb == Verb::Play) line.play(exchange.move);
  if (exchange.verb == Verb::Undo) line.undo();
}

GoLine line_before_last(const Transcript& transcript, std::size_t size) {
  GoLine line(GoBoard(size, size));
  for (std::size_t i = 0; i + 1 < transcript.size(); ++i) follow(line, transcript[i]);
  return line;
}

}  // namespace gweiqi
