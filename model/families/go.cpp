#include "model/families/go.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

namespace gweiqi {
namespace {

/// The boards met so far, numbered in that order.
class Boards {
 public:
  Vertex vertex(const GoBoard& board) {
    const auto [entry, is_new] = numbers_.try_emplace(board, list_.size());
    if (is_new) list_.push_back(board);
    return entry->second;
  }
  const std::vector<GoBoard>& list() const { return list_; }

 private:
  std::vector<GoBoard> list_;
  std::unordered_map<GoBoard, Vertex, GoBoard::Hash> numbers_;
};

void check_size(const GoBoard& board) {
  constexpr std::size_t kMostPoints = 13;  // One more, and the file outgrows its size limit.
  const std::size_t points = board.points();
  if (points <= kMostPoints) return;
  throw InputError(
      fmt::format("Go on {}x{} is too large to build: its {} points have 3^{} (about 10^{:.0f}) "
                  "colourings, and "
                  "the limit is {} points",
                  board.rows(), board.columns(), points, points,
                  static_cast<double>(points) * std::log10(3.0), kMostPoints));
}

}  // namespace

GoPosition go_position(const GoOptions& options) {
  GoPosition position(options.position.empty()
                          ? GoBoard(options.rows, options.columns)
                          : GoBoard(options.rows, options.columns, options.position),
                      options.first, options.ko, options.suicide);
  for (const std::string& word : options.play) position.play(parse_move(word, position.board()));
  return position;
}

Game go_graph(const GoPosition& position) {
  const GoLine& line = position.line();
  check_size(line.board());
  const GoBoard empty(line.board().rows(), line.board().columns());

  // Every legal board is reached from the empty one, by placing its stones in any order.
  GameSpec spec{.ko = position.ko(), .first = line.first()};
  Boards boards;
  for (Vertex from = boards.vertex(empty); from < boards.list().size(); ++from) {
    const GoBoard board = boards.list()[from];
    spec.names.push_back(board.name());
    spec.payoff.emplace_back(board.score());
    for (GoBoard::Point point = 0; point < board.points(); ++point) {
      for (const Player player : kPlayers) {
        if (const auto next = board.after(player, point, position.suicide())) {
          spec.moves.push_back({from, boards.vertex(*next), only(player)});
        }
      }
    }
  }
  spec.start = boards.vertex(line.board_after(0));
  for (std::size_t k = 1; k <= line.moves(); ++k) {
    spec.history.push_back(line.move(k) ? Step(boards.vertex(line.board_after(k))) : kPass);
  }
  return Game(std::move(spec));
}

}  // namespace gweiqi
