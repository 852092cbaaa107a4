#include "model/families/go.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "model/go/board.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

/// The boards met so far, numbered in that order.
class Boards {
 public:
  Vertex vertex(const GoBoard& board) {
    const auto [entry, is_new] = numbers_.try_emplace(board.code(), list_.size());
    if (is_new) list_.push_back(board);
    return entry->second;
  }
  const std::vector<GoBoard>& list() const { return list_; }

 private:
  std::vector<GoBoard> list_;
  std::unordered_map<std::uint64_t, Vertex> numbers_;
};

void check_size(const GoOptions& options) {
  constexpr std::size_t kMostPoints = 13;  // One more, and the file outgrows its size limit.
  const std::size_t points = options.rows * options.columns;
  if (points <= kMostPoints) return;
  throw InputError(
      fmt::format("Go on {}x{} is too large to build: its {} points have 3^{} (about 10^{:.0f}) "
                  "colourings, and "
                  "the limit is {} points",
                  options.rows, options.columns, points, points,
                  static_cast<double>(points) * std::log10(3.0), kMostPoints));
}

std::vector<Step> history_of(const GoOptions& options, GoBoard board, Boards& boards) {
  std::vector<Step> history;
  Player player = options.first;
  for (const std::string& word : options.play) {
    if (lower_case(word) == "pass") {
      history.push_back(kPass);
    } else {
      const GoBoard::Point point = board.parse_point(word);
      const std::optional<GoBoard> next = board.after(player, point, options.suicide);
      if (!next) {
        throw InputError(fmt::format("move {} of the history, {}, is illegal on {}: {}",
                                     history.size() + 1, word, board.name(),
                                     board.stone(point) ? "the point is taken" : "it is suicide"));
      }
      board = *next;
      history.emplace_back(boards.vertex(board));
    }
    player = opponent(player);
  }
  return history;
}

}  // namespace

Game go_game(const GoOptions& options) {
  check_size(options);
  const GoBoard empty(options.rows, options.columns);
  const GoBoard start =
      options.position.empty() ? empty : GoBoard(options.rows, options.columns, options.position);

  // Every legal board is reached from the empty one, by placing its stones in any order.
  GameSpec spec{.ko = options.ko, .first = options.first};
  Boards boards;
  for (Vertex from = boards.vertex(empty); from < boards.list().size(); ++from) {
    const GoBoard board = boards.list()[from];
    spec.names.push_back(board.name());
    spec.payoff.emplace_back(board.score());
    for (GoBoard::Point point = 0; point < board.points(); ++point) {
      for (const Player player : kPlayers) {
        if (const auto next = board.after(player, point, options.suicide)) {
          spec.moves.push_back({from, boards.vertex(*next), only(player)});
        }
      }
    }
  }
  spec.start = boards.vertex(start);
  spec.history = history_of(options, start, boards);
  return Game(std::move(spec));
}

}  // namespace gweiqi
