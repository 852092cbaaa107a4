#include "checks/campaign/failure/failure.hpp"

#include <gweiqi/game_file.hpp>

#include "model/io/notation.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

std::string how_minimal(const Failure& failure) {
  const Minimality& minimality = failure.minimality;
  if (failure.game().size() == 1) return "no game has fewer vertices";
  if (!minimality.simplest) return "not established: shrinking was stopped early";
  if (minimality.given_up > 0) {
    return "not established: the solver gave up on " + counted(minimality.given_up, "simpler game");
  }
  std::string text = "any one simplification removes the fault";
  if (minimality.exhausted > 0) {
    text += "; under the same rules, no game that --exhaustive " +
            std::to_string(minimality.exhausted) + " lists has it";
  }
  if (minimality.random > 0) {
    text += "; none of " + counted(minimality.random, "smaller random game") + " has it";
  }
  return text;
}

std::string shortened_play(const Game& game, const Play& play) {
  constexpr std::size_t kShown = 40;
  if (play.size() <= kShown) return show_play(game, play);
  return show_play(game, {play.begin(), play.begin() + kShown}) + " ... (" +
         counted(play.size(), "entry", "entries") + ")";
}

}  // namespace

std::vector<std::pair<std::string, std::string>> Failure::account() const {
  constexpr std::size_t kRequestsShown = 5;
  std::vector<std::pair<std::string, std::string>> rows;
  const std::size_t earlier = requests.size() - 1;
  if (earlier > kRequestsShown) rows.emplace_back("sent after", counted(earlier, "other game"));
  for (std::size_t i = 0; i < earlier && earlier <= kRequestsShown; ++i) {
    rows.emplace_back("sent after", write_game(requests[i]));
  }
  if (expected && !fault.at_end) {
    rows.emplace_back("expected",
                      "value " + expected->value.get_str() + ", by " + expected->oracle);
  }
  rows.emplace_back("got", fault.detail);
  if (best_play && !fault.at_end)
    rows.emplace_back("best play", shortened_play(game(), *best_play));
  for (const std::string& cause : causes) rows.emplace_back("likely cause", cause);
  const std::string first = origin.empty() ? "a " + name_of(stage) + " game" : printable(origin);
  rows.emplace_back("found in", (stage == Stage::Exhaustive ? "an enumerated game" : first) +
                                    (origin.empty() ? " of " : ", a game of ") +
                                    counted_vertices(first_vertices));
  if (flaky) {
    rows.emplace_back("flaky", "the same requests do not always give this fault");
  } else {
    rows.emplace_back("minimal", how_minimal(*this));
  }
  return rows;
}

}  // namespace gweiqi
