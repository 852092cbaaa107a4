#include "checks/campaign/request.hpp"

#include <gweiqi/game_file.hpp>

#include <algorithm>
#include <numeric>

#include "model/core/solution.hpp"
#include "model/io/notation.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {

std::string Request::line() const {
  return is_position() ? write_position(position()) : write_game(game());
}

std::uint64_t Request::size() const {
  if (!is_position()) return game().size();
  const std::vector<std::uint64_t>& heaps = position().heaps;
  return std::accumulate(heaps.begin(), heaps.end(), std::uint64_t{position().moves.size()});
}

std::string Request::described(std::uint64_t size) const {
  if (!is_position()) return "a game of " + counted_vertices(size);
  return "a position of " + counted(size, position().heaps.empty() ? "move" : "counter");
}

std::string Request::said(const Rational& value) const {
  if (!asks_who_wins()) return "value " + (is_position() ? plain_number(value) : value.get_str());
  return value == 0 ? "wins false" : "wins true";
}

std::vector<Rational> Request::payoffs(const Scoring& scoring) const {
  if (!is_position()) return distinct_payoffs(game());
  if (asks_who_wins()) return {0, 1};
  std::vector<Rational> payoffs;
  const int points = static_cast<int>(position().rows * position().columns);
  for (int score = -points; score <= points; ++score) {
    payoffs.push_back(as_scored(score, position(), scoring));
  }
  std::ranges::sort(payoffs);
  return payoffs;
}

Rational as_scored(const Rational& value, const Position& position, const Scoring& scoring) {
  if (position.family != "go") return value;
  const Rational for_black = value - scoring.komi;
  return scoring.for_mover && position.to_move == Player::Min ? -for_black : for_black;
}

std::string plain_number(const Rational& number) { return replaced(json_number(number), "\"", ""); }

}  // namespace gweiqi
