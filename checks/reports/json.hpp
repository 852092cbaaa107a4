// What all JSON reports share.
#pragma once

#include <gweiqi/literal_rules.hpp>

#include <nlohmann/json.hpp>

namespace gweiqi {

using Json = nlohmann::ordered_json;

/// The object as one line that begins with the format's version.
std::string report_line(const Json& fields);

/// A string only where a number would be rounded.
Json number_json(const Rational& number);

/// A game file's object.
Json game_json(const Game& game);

/// A play as `judge` takes it: strings, with "pass" for a pass.
Json play_json(const Game& game, const Play& play);

}  // namespace gweiqi
