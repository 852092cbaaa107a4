#include "checks/reports/json.hpp"

#include <gweiqi/game_file.hpp>

#include "cli/render/error_report.hpp"
#include "model/io/notation.hpp"

namespace gweiqi {
namespace {

Json exact(const Rational& number) {
  if (number.get_den() == 1 && number.get_num().fits_slong_p()) return number.get_num().get_si();
  const bool short_in_binary = abs(number) < 1e15 && number == number.get_d() &&
                               parse_rational(Json(number.get_d()).dump()) == number;
  return short_in_binary ? Json(number.get_d()) : Json(number.get_str());
}

}  // namespace

std::string report_line(const Json& fields) {
  Json report = {{"format", 1}};
  report.update(fields);
  return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string error_json(const std::string& message) { return report_line({{"error", message}}); }

Json game_json(const Game& game) {
  // The file writer knows the layout. Payoffs go in afterwards, since parsing would round them.
  GameSpec zeroed = game.spec();
  zeroed.payoff.assign(game.size(), 0);
  zeroed.empty_payoff = 0;
  Json json = Json::parse(write_game(Game(std::move(zeroed))));
  Vertex v;
  for (Json& payoff : json["payoff"]) {
    payoff = exact(game.payoff(v));
    ++v;
  }
  if (!game.start()) json["empty_payoff"] = exact(game.payoff(std::nullopt));
  return json;
}

Json play_json(const Game& game, const Play& play) {
  Json json = Json::array();
  for (const Step step : play) json.push_back(game.name(step));
  return json;
}

}  // namespace gweiqi
