// The model's side of a game of Go: what each rule set says about each next move. GoBoard decides
// what a stone does, and the model's state machine decides which boards are barred.
#pragma once

#include <gweiqi/machine.hpp>

#include "model/go/board.hpp"
#include "model/go/rules.hpp"

namespace gweiqi {

/// A point, or a pass.
using GoMove = std::optional<GoBoard::Point>;

/// The kinds of move that the rule sets treat differently.
enum class MoveKind : std::uint8_t {
  Ordinary,
  Occupied,
  KoRetake,
  KoRetakeAfterPass,  ///< Of a ko that was taken when the mover passed.
  OwnRepeat,          ///< Of a board that the mover made before.
  PassedRepeat,       ///< Of a board that the opponent made and the mover passed on.
  OtherRepeat,        ///< Of any other earlier board.
  Suicide,
  SuicideRepeat,
  LoneSuicide,  ///< Of one stone, which leaves the board unchanged.
};
inline constexpr std::size_t kMoveKinds = 10;

struct Ruling {
  MoveKind kind = MoveKind::Ordinary;
  /// A rule set is in neither only for a lone suicide. That is no move in the model and a pass in
  /// effect, so only a ban on suicide or on every repeat is held against it.
  RuleSets allowing;
  RuleSets forbidding;
  std::size_t moves_back = 0;  ///< For a repeat, the length of the cycle that it closes.
  bool to_empty_board = false;

  RuleSets contradicted_by(bool allowed) const { return allowed ? forbidding : allowing; }
};

/// The moves from the empty board to the present one. Black begins, and the players alternate.
class GoLine {
 public:
  static constexpr std::size_t kMostMoves = 2000;

  explicit GoLine(std::size_t size);

  std::size_t moves() const { return frames_.size() - 1; }
  const GoBoard& board() const { return frames_.back().board; }
  const GoBoard& board_after(std::size_t moves) const { return frames_[moves].board; }
  /// Requires 1 <= number <= moves().
  GoMove move(std::size_t number) const { return frames_[number].move; }
  static Player mover(std::size_t number) { return number % 2 == 1 ? Player::Max : Player::Min; }
  Player to_move() const { return mover(moves() + 1); }
  /// Another pass would end the game.
  bool follows_pass() const { return moves() > 0 && !frames_.back().move; }
  /// The rule sets that allow every move so far.
  RuleSets standing() const { return frames_.back().standing; }

  Ruling ruling(GoMove move) const;
  /// The ruling if `player` could now reach `board` by a move that is no suicide.
  Ruling ruling_on_reaching(const GoBoard& board, Player player) const;

  /// Takes a forbidden move too, as an engine may. Requires that the game stays unfinished.
  void play(GoMove move);
  /// Requires moves() > 0.
  void undo() { frames_.pop_back(); }
  void clear() { frames_.erase(frames_.begin() + 1, frames_.end()); }

 private:
  struct Frame {
    GoMove move;
    GoBoard board;
    Vertex vertex;
    RuleSets standing;
    std::vector<State> states;  // One for each ko rule.
  };

  const Frame* latest(const GoBoard& board) const;

  std::vector<Frame> frames_;
};

/// A second opinion on `move` from the literal rules 1-7, in the game whose vertices are the
/// boards that the line meets. Requires that `rules` is standing.
bool literal_rules_allow(const GoLine& line, GoMove move, GoRules rules);

}  // namespace gweiqi
