#include "model/go/line.hpp"

#include <gweiqi/error.hpp>
#include <gweiqi/literal_rules.hpp>

#include <algorithm>
#include <utility>

namespace gweiqi {
namespace {

/// Simple ko is superko with a memory of one board: the one that the last step left.
class SimpleKoMachine : public Machine {
 public:
  State after(const Game& game, const State& state, Step step) const override {
    State forgetful = state;
    forgetful.bars = Bars(game.size());
    forgetful.bars.add(opponent(state.to_move), *state.at);
    return Machine::after(game, forgetful, step);
  }
};

const Machine& machine_for(GoKo ko) {
  static const SimpleKoMachine simple;
  return ko == GoKo::Simple ? simple : standard_machine();
}

Ko model_ko(GoKo ko) {
  if (ko == GoKo::PerPlayer) return Ko::PerPlayer;
  return ko == GoKo::Situational ? Ko::Situational : Ko::Positional;
}

/// Even 4x4 has too many boards to build, so a line numbers its boards as it meets them, and this
/// game only supplies the vertices and the ko rule.
const Game& blank_game(GoKo ko) {
  static const std::vector<Game> games = [] {
    std::vector<Game> list;
    for (const GoKo rule : kGoKoRules) {
      list.emplace_back(
          GameSpec{.payoff = std::vector<Rational>(GoLine::kMostMoves + 1), .ko = model_ko(rule)});
    }
    return list;
  }();
  return games[static_cast<std::size_t>(ko)];
}

constexpr RuleSets kWithoutSuicide{0x55};

}  // namespace

GoLine::GoLine(std::size_t size) {
  Frame start{.board = GoBoard(size, size), .standing = kAllRuleSets};
  for (const GoKo ko : kGoKoRules) {
    start.states.push_back(machine_for(ko).initial(blank_game(ko)));
  }
  frames_.push_back(std::move(start));
}

const GoLine::Frame* GoLine::latest(const GoBoard& board) const {
  const auto frame = std::find_if(frames_.rbegin(), frames_.rend(),
                                  [&](const Frame& f) { return f.board.code() == board.code(); });
  return frame == frames_.rend() ? nullptr : &*frame;
}

Ruling GoLine::ruling_on_reaching(const GoBoard& board, Player player) const {
  constexpr MoveKind kKindBarredFrom[] = {MoveKind::KoRetake, MoveKind::OwnRepeat,
                                          MoveKind::PassedRepeat, MoveKind::OtherRepeat};
  Ruling ruling;
  if (const Frame* earlier = latest(board)) {
    ruling.moves_back = frames_.size() - (earlier - frames_.data());
    ruling.to_empty_board = board == board_after(0);
    for (const GoKo ko : kGoKoRules) {
      const auto index = static_cast<std::size_t>(ko);
      if (!frames_.back().states[index].bars.has(player, earlier->vertex)) continue;
      if (ruling.forbidding.none()) ruling.kind = kKindBarredFrom[index];
      ruling.forbidding |= GoRules{ko, false}.alone() | GoRules{ko, true}.alone();
    }
  }
  ruling.allowing = ~ruling.forbidding;
  if (ruling.kind == MoveKind::KoRetake && ruling.allowing.any()) {
    ruling.kind = MoveKind::KoRetakeAfterPass;
  }
  return ruling;
}

Ruling GoLine::ruling(GoMove move) const {
  if (!move) return {.allowing = kAllRuleSets};
  if (board().stone(*move)) return {.kind = MoveKind::Occupied, .forbidding = kAllRuleSets};
  const std::optional<GoBoard> next = board().after(to_move(), *move, true);
  if (!next) {
    return {.kind = MoveKind::LoneSuicide,
            .forbidding = kWithoutSuicide | GoRules{GoKo::Positional, true}.alone()};
  }
  Ruling ruling = ruling_on_reaching(*next, to_move());
  if (!next->stone(*move)) {
    ruling.kind = ruling.moves_back > 0 ? MoveKind::SuicideRepeat : MoveKind::Suicide;
    ruling.forbidding |= kWithoutSuicide;
    ruling.allowing = ~ruling.forbidding;
  }
  return ruling;
}

void GoLine::play(GoMove move) {
  if (moves() == kMostMoves) throw InternalError("a game of Go outgrew its limit");
  const Frame& now = frames_.back();
  Frame next{move, now.board, now.vertex, now.standing & ruling(move).allowing};
  if (move) {
    next.board = now.board.after(to_move(), *move, true).value_or(now.board);
    const Frame* earlier = latest(next.board);
    next.vertex = earlier != nullptr ? earlier->vertex : Vertex(frames_.size());
  }
  for (const GoKo ko : kGoKoRules) {
    const State& state = now.states[static_cast<std::size_t>(ko)];
    next.states.push_back(
        machine_for(ko).after(blank_game(ko), state, move ? Step(next.vertex) : kPass));
  }
  frames_.push_back(std::move(next));
}

bool literal_rules_allow(const GoLine& line, GoMove move, GoRules rules) {
  // Simple ko is positional ko in the game that starts one move ago.
  const std::size_t start = rules.ko == GoKo::Simple && line.moves() > 0 ? line.moves() - 1 : 0;
  GameSpec spec{.ko = model_ko(rules.ko), .first = GoLine::mover(start + 1)};
  std::vector<GoBoard> boards = {line.board_after(start)};
  Play play = {Vertex(0)};
  Vertex at;
  for (std::size_t number = start + 1; number <= line.moves() + 1; ++number) {
    const GoMove point = number <= line.moves() ? line.move(number) : move;
    if (point) {
      const Player player = GoLine::mover(number);
      const std::optional<GoBoard> next = boards[at].after(player, *point, rules.suicide);
      if (!next) return false;
      const Vertex to(std::find(boards.begin(), boards.end(), *next) - boards.begin());
      if (to == boards.size()) boards.push_back(*next);
      spec.moves.push_back({std::exchange(at, to), to, only(player)});
    }
    play.push_back(point ? Step(at) : kPass);
  }
  while (play.back() != kPass || play[play.size() - 2] != kPass) play.push_back(kPass);
  spec.payoff.resize(boards.size());
  return !first_violation(Game(std::move(spec)), play);
}

}  // namespace gweiqi
