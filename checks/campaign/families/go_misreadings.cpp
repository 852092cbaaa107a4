// The ways in which authors of Go solvers misread the rules or the request.
#include <gweiqi/error.hpp>

#include "checks/campaign/families/go_positions.hpp"
#include "engine/go/search_go.hpp"
#include "model/io/notation.hpp"

namespace gweiqi {
namespace {

Rational value_of(const GoPosition& go, const Budget& budget) {
  const Solution solution = search_go(go, false, budget).solution;
  if (!solution.finished()) throw LimitReached(solution.limit);
  return solution.value();
}

/// A solver may put the stones of the history down unchecked, but ours cannot, so a history that
/// the other rules forbid says nothing.
PositionMisreading under(std::string as_if, Ko ko, bool suicide) {
  return {std::move(as_if), [=](Position position, const Budget& budget) {
            position.ko = ko;
            position.suicide = suicide;
            return value_of(as_go(position), budget);
          }};
}

PositionMisreading from_the_board(bool knows_of_a_pass) {
  return {std::string("the moves before this board did not count") +
              (knows_of_a_pass ? "" : ", not even a pass"),
          [=](const Position& position, const Budget& budget) {
            const GoPosition real = as_go(position);
            const bool passed = knows_of_a_pass && real.line().follows_pass();
            GoPosition go(real.board(), passed ? opponent(position.to_move) : position.to_move,
                          position.ko, position.suicide);
            if (passed) go.play({});
            return value_of(go, budget);
          }};
}

/// The mover's pass then does not end the game, but gives the opponent one more turn.
Rational without_the_last_pass(const Position& position, const Budget& budget) {
  const GoPosition go = as_go(position);
  if (!go.line().follows_pass()) return value_of(go, budget);
  const auto best_of = [&](Rational best, const GoPosition& from) {
    for (const GoMove move : from.moves()) {
      if (!move) continue;
      GoPosition next = from;
      next.play(move);
      const Rational value = value_of(next, budget);
      best = from.line().to_move() == Player::Max ? std::max(best, value) : std::min(best, value);
    }
    return best;
  };
  Position before = position;
  before.moves.pop_back();
  return best_of(best_of(go.board().score(), as_go(before)), go);
}

}  // namespace

std::vector<PositionMisreading> go_misreadings(const Position& start) {
  std::vector<PositionMisreading> all;
  for (const Ko ko : kKoRules) {
    if (ko != start.ko) all.push_back(under("under " + name_of(ko) + " ko", ko, start.suicide));
  }
  all.push_back(under(start.suicide ? "suicide were forbidden" : "suicide were allowed", start.ko,
                      !start.suicide));
  all.push_back({"the last pass had not been made", without_the_last_pass});
  all.push_back(from_the_board(true));
  all.push_back(from_the_board(false));
  return all;
}

}  // namespace gweiqi
