#include "checks/claims/descriptions.hpp"

#include <gweiqi/game_file.hpp>

#include <fmt/format.h>

#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

using Words = std::vector<std::string>;

std::string text_of(std::size_t number) { return std::to_string(number); }
std::string text_of(const Rational& number) { return number.get_str(); }

template <typename Item>
std::string text_of(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : " ") + text_of(item);
  return text;
}

Json numbers_json(const std::vector<Rational>& numbers) {
  Json list = Json::array();
  for (const Rational& number : numbers) list.push_back(number_json(number));
  return list;
}

Json levels_json(const Levels& levels, Levels::Position end) {
  const auto listed = [](const std::vector<Levels::Level>& some) {
    Json list = Json::array();
    for (const Levels::Level& level : some) {
      Json& object = list.emplace_back(Json::object());
      for (const auto& [position, successors] : level) object[text_of(position)] = successors;
    }
    return list;
  };
  return {{"prefix", listed(levels.prefix())}, {"block", listed(levels.block())}, {"end", end}};
}

/// The first `count` levels, a line each.
Words levels_lines(const Levels& levels, std::size_t count) {
  Words lines;
  for (std::size_t n = 0; n < count; ++n) {
    Words moves;
    for (const auto& [position, successors] : levels[n]) {
      moves.push_back(fmt::format("{} -> {}", position, text_of(successors)));
    }
    lines.push_back(fmt::format("level {}, {} picks: {}", n,
                                PositionalGame::mover(n) == Player::Max ? "Max" : "Min",
                                joined(moves, ", ")));
  }
  return lines;
}

}  // namespace

Description describe(const NormalForm& form) {
  Description shown;
  for (const std::vector<Rational>& row : form.payments()) {
    shown.json["payments"].push_back(numbers_json(row));
    shown.lines.push_back(fmt::format("row {} pays {}", shown.lines.size() + 1, text_of(row)));
  }
  return shown;
}

Description describe(const GameTree& tree) {
  Json nodes;
  Words lines;
  for (const GameTree::Node& node : tree.nodes()) {
    std::string line = fmt::format("node {}: ", lines.size());
    if (node.is_leaf()) {
      nodes.push_back({{"payoffs", numbers_json(node.payoffs)}});
      line += "pays " + text_of(node.payoffs);
    } else if (node.is_chance()) {
      nodes.push_back(
          {{"probabilities", numbers_json(node.probabilities)}, {"children", node.children}});
      line += fmt::format("chance picks from {}, with probabilities {}", text_of(node.children),
                          text_of(node.probabilities));
    } else {
      nodes.push_back({{"player", *node.player}, {"children", node.children}});
      line += fmt::format("player {} picks from {}", *node.player, text_of(node.children));
    }
    lines.push_back(std::move(line));
  }
  return {.json = {{"players", tree.players()}, {"nodes", nodes}}, .lines = std::move(lines)};
}

Description describe(const Levels& levels) {
  Words lines = levels_lines(levels, levels.prefix().size() + levels.block().size());
  lines.push_back(fmt::format("these repeat from level {}, and {} is the ending position",
                              levels.prefix().size(), kEnding));
  return {.json = levels_json(levels, kEnding), .lines = std::move(lines)};
}

Description describe(const PositionalGame& game) {
  Words lines = levels_lines(game.levels(), game.duration());
  lines.push_back(fmt::format("{} is the ending position", game.end()));
  Json json = levels_json(game.levels(), game.end());
  for (const auto& [run, payment] : game.outcomes()) {
    json["outcomes"].push_back({{"run", run}, {"pays", number_json(payment)}});
    lines.push_back(fmt::format("the run {} pays {}", text_of(run), text_of(payment)));
  }
  return {.json = std::move(json), .lines = std::move(lines)};
}

Description describe(const Game& graph) { return {.game = graph}; }

Description describe(const GraphPair& graphs) {
  return {.json = {{"left", game_json(graphs.left)}, {"right", game_json(graphs.right)}},
          .lines = {"left: " + write_game(graphs.left), "right: " + write_game(graphs.right)}};
}

Description describe(const Heaps& heaps) {
  return {.json = {{"heaps", heaps}}, .lines = {"heaps: " + text_of(heaps)}};
}

Description describe(BoardSize size) {
  return {.json = {{"rows", size.rows}, {"columns", size.columns}},
          .lines = {fmt::format("board: {}x{}", size.rows, size.columns)}};
}

Description describe(const FullBoard& board) {
  const std::string name =
      HexBoard(board.size.rows, board.size.columns).name(board.max, ~board.max);
  return {.json = {{"board", name}}, .lines = {"board, from row 1 and with X for Max: " + name}};
}

}  // namespace gweiqi
