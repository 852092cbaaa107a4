// Games as Graphviz DOT.
#pragma once

#include <gweiqi/literal_rules.hpp>
#include <gweiqi/machine.hpp>

namespace gweiqi {

/// A game, with one of its plays numbered.
struct Panel {
  const Game& game;
  std::string title;
  std::optional<Play> play;
  std::string about_play;  ///< What comes before the play in the caption.
  /// In place of a play: the token and the bars of a state, and a step from it.
  std::optional<State> state;
  std::optional<Step> step;

  static Panel with_best_play(const Game& game, std::string title, std::optional<Play> best);
};

/// A picture that is also a game file: it reads back as the same game.
std::string game_dot(const Panel& panel);

/// Only a picture, of games side by side.
std::string panels_dot(const std::vector<Panel>& panels);

}  // namespace gweiqi
