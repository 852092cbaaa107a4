#include "checks/referee/simpler_transcripts.hpp"

#include <algorithm>

#include "checks/referee/steering.hpp"
#include "properties/shrink/shrink.hpp"

namespace gweiqi {
namespace {

using Verb = Exchange::Verb;
using Point = GoBoard::Point;

/// Makes a game of what is left after an edit: a player whose move is gone passes, and commands
/// that no longer make sense are dropped. Empty if that happens to the last.
Transcript mended(const Transcript& commands, const Exchange& last, std::size_t size) {
  Transcript result = {Exchange{Verb::ClearBoard}};
  GoLine line(GoBoard(size, size));
  const auto add = [&](const Exchange& exchange) {
    if (!can_follow(line, exchange)) return false;
    follow(line, result.emplace_back(exchange));
    return true;
  };
  const auto add_in_turn = [&](const Exchange& exchange) {
    if (exchange.move && exchange.player != line.to_move()) add({Verb::Play, line.to_move()});
    return add(exchange);
  };
  for (const Exchange& exchange : commands) {
    if (exchange.verb == Verb::ClearBoard && result.size() == 1) continue;
    const bool places = exchange.verb == Verb::Play && exchange.accepted && exchange.move;
    if (!places || !line.board().stone(*exchange.move)) add_in_turn(exchange);
  }
  return add_in_turn(last) ? result : Transcript();
}

void add_moves(Transcript& commands, const GoLine& line, std::size_t first, std::size_t last) {
  for (std::size_t number = first; number <= last; ++number) {
    commands.push_back({Verb::Play, mover_of(number), line.move(number)});
  }
}

/// The line with the moves between two boards replaced by placing the stones that the later adds.
/// Empty unless that is possible and shorter.
Transcript with_shortcut(const GoLine& line, std::size_t from, std::size_t to) {
  const GoBoard& goal = line.board_after(to);
  std::vector<Point> missing = missing_stones(line.board_after(from), goal);
  if (missing.empty() && line.board_after(from) != goal) return {};
  Transcript commands;
  for (std::size_t number = from + 1; !missing.empty(); ++number) {
    const Player player = mover_of(number);
    const auto own = std::find_if(missing.begin(), missing.end(),
                                  [&](Point point) { return goal.stone(point) == player; });
    commands.push_back({Verb::Play, player, own == missing.end() ? GoMove() : GoMove(*own)});
    if (own != missing.end()) missing.erase(own);
  }
  if (commands.size() >= to - from) return {};
  Transcript whole = {Exchange{Verb::ClearBoard}};
  add_moves(whole, line, 1, from);
  whole.insert(whole.end(), commands.begin(), commands.end());
  add_moves(whole, line, to + 1, line.moves());
  return whole;
}

/// What can be told of a move from the boards alone, and so quickly.
struct Traits {
  bool suicide = false;
  bool repeat = false;
  bool lone = false;

  Traits(const std::vector<GoBoard>& boards, Point point, const std::optional<GoBoard>& next)
      : suicide(!next || !next->stone(point)),
        repeat(next && std::find(boards.begin(), boards.end(), *next) != boards.end()),
        lone(!next) {}
  bool operator==(const Traits&) const = default;
};

/// Depth-first search of the games with no suicide and no repeat, which every rule set allows.
class ShortGames {
 public:
  ShortGames(std::size_t size, Traits wanted, const Exchange& last, const OfferTranscript& offer)
      : wanted_(wanted), last_(last), offer_(offer), boards_{GoBoard(size, size)} {}

  bool offer_with(std::size_t moves_left) {
    if (work_left_ == 0) return false;
    --work_left_;
    const GoBoard board = boards_.back();
    const Player player = mover_of(boards_.size());
    for (Point point = 0; point < board.points(); ++point) {
      if (board.stone(point)) continue;
      const std::optional<GoBoard> next = board.after(player, point, true);
      const Traits traits(boards_, point, next);
      if (moves_left == 1) {
        if (traits == wanted_ && offer_ending({last_.verb, player, point, last_.accepted})) {
          return true;
        }
      } else if (!traits.suicide && !traits.repeat) {
        if (descend({Verb::Play, player, point}, *next, moves_left)) return true;
      }
    }
    return moves_left > 1 && !commands_.back().is_pass() &&
           descend({Verb::Play, player}, board, moves_left);
  }

 private:
  bool descend(const Exchange& move, const GoBoard& board, std::size_t moves_left) {
    commands_.push_back(move);
    boards_.push_back(board);
    const bool taken = offer_with(moves_left - 1);
    commands_.pop_back();
    boards_.pop_back();
    return taken;
  }

  bool offer_ending(const Exchange& last) {
    constexpr std::size_t kWorkOfAnOffer = 200;
    work_left_ -= std::min(work_left_, kWorkOfAnOffer);
    Transcript game = commands_;
    game.push_back(last);
    return offer_(std::move(game));
  }

  Traits wanted_;
  Exchange last_;
  const OfferTranscript& offer_;
  std::vector<GoBoard> boards_;
  Transcript commands_ = {Exchange{Verb::ClearBoard}};
  std::size_t work_left_ = 3'000'000;  // Covers the games of 8 moves on 3x3.
};

}  // namespace

bool offer_edits(const Transcript& transcript, std::size_t size, const OfferTranscript& offer) {
  if (transcript.size() < 2) return false;
  const auto offer_with_last = [&](const Transcript& commands, const Exchange& last) {
    Transcript candidate = mended(commands, last, size);
    return !candidate.empty() && candidate.size() < transcript.size() &&
           offer(std::move(candidate));
  };
  const auto offer_mended = [&](const Transcript& commands) {
    return offer_with_last(commands, transcript.back());
  };

  const GoLine line = line_before_last(transcript, size);
  Transcript standing;
  add_moves(standing, line, 1, line.moves());
  if (offer_mended(standing)) return true;

  // If Black opens with a pass, White's game may do as Black's.
  Transcript swapped(transcript.begin() + 1, transcript.end());
  for (Exchange& exchange : swapped) exchange.player = opponent(exchange.player);
  if (offer_with_last({swapped.begin(), swapped.end() - 1}, swapped.back())) return true;

  const Transcript body(transcript.begin() + 1, transcript.end() - 1);
  for (std::size_t span = line.moves(); span >= 2 && standing.size() == body.size(); --span) {
    for (std::size_t from = 0; from + span <= line.moves(); ++from) {
      const Transcript commands = with_shortcut(line, from, from + span);
      if (!commands.empty() && offer_mended(commands)) return true;
    }
  }
  if (offer_shorter(body, offer_mended)) return true;

  // One move of each player, or a move and its undo, may only be able to go together.
  constexpr std::size_t kMostForPairs = 80;
  for (std::size_t second = 1; second < body.size() && body.size() <= kMostForPairs; ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      Transcript rest = body;
      rest.erase(rest.begin() + second);
      rest.erase(rest.begin() + first);
      if (offer_mended(rest)) return true;
    }
  }
  return false;
}

bool offer_short_games(const Transcript& transcript, std::size_t size,
                       const OfferTranscript& offer) {
  const Exchange& last = transcript.back();
  const GoLine line = line_before_last(transcript, size);
  if (!last.move || line.board().stone(*last.move)) return false;
  std::vector<GoBoard> boards;
  for (std::size_t k = 0; k <= line.moves(); ++k) boards.push_back(line.board_after(k));
  const Traits wanted(boards, *last.move, line.board().after(last.player, *last.move, true));
  if (!wanted.suicide && !wanted.repeat) return false;

  ShortGames games(size, wanted, last, offer);
  for (std::size_t moves = 1; moves + 1 < transcript.size(); ++moves) {
    if (games.offer_with(moves)) return true;
  }
  return false;
}

}  // namespace gweiqi
