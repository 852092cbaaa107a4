#include "checks/claims/descriptions.hpp"

#include <gweiqi/game_file.hpp>

#include <fmt/format.h>

#include "model/io/notation.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

using Words = std::vector<std::string>;

std::string text_of(std::size_t number) { return std::to_string(number); }
std::string text_of(const Rational& number) { return number.get_str(); }
std::string json_of(std::size_t number) { return std::to_string(number); }
std::string json_of(const Rational& number) { return json_number(number); }
std::string json_of(const std::string& json) { return json; }

template <typename Item>
std::string text_of(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : " ") + text_of(item);
  return text;
}

template <typename Item>
std::string json_of(const std::vector<Item>& items) {
  std::string json;
  for (const Item& item : items) json += (json.empty() ? "" : ",") + json_of(item);
  return '[' + json + ']';
}

std::string levels_json(const std::vector<Levels::Level>& levels) {
  Words objects;
  for (const Levels::Level& level : levels) {
    Words members;
    for (const auto& [position, successors] : level) {
      members.push_back(fmt::format(R"("{}":{})", position, json_of(successors)));
    }
    objects.push_back('{' + joined(members, ",") + '}');
  }
  return json_of(objects);
}

std::string levels_members(const Levels& levels, Levels::Position end) {
  return fmt::format(R"("prefix":{},"block":{},"end":{})", levels_json(levels.prefix()),
                     levels_json(levels.block()), end);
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
  Description shown{.json = fmt::format(R"({{"payments":{}}})", json_of(form.payments()))};
  for (const std::vector<Rational>& row : form.payments()) {
    shown.lines.push_back(fmt::format("row {} pays {}", shown.lines.size() + 1, text_of(row)));
  }
  return shown;
}

Description describe(const GameTree& tree) {
  Words nodes;
  Words lines;
  for (const GameTree::Node& node : tree.nodes()) {
    std::string line = fmt::format("node {}: ", lines.size());
    if (node.is_leaf()) {
      nodes.push_back(fmt::format(R"({{"payoffs":{}}})", json_of(node.payoffs)));
      line += "pays " + text_of(node.payoffs);
    } else if (node.is_chance()) {
      nodes.push_back(fmt::format(R"({{"probabilities":{},"children":{}}})",
                                  json_of(node.probabilities), json_of(node.children)));
      line += fmt::format("chance picks from {}, with probabilities {}", text_of(node.children),
                          text_of(node.probabilities));
    } else {
      nodes.push_back(
          fmt::format(R"({{"player":{},"children":{}}})", *node.player, json_of(node.children)));
      line += fmt::format("player {} picks from {}", *node.player, text_of(node.children));
    }
    lines.push_back(std::move(line));
  }
  return {.json = fmt::format(R"({{"players":{},"nodes":{}}})", tree.players(), json_of(nodes)),
          .lines = std::move(lines)};
}

Description describe(const Levels& levels) {
  Words lines = levels_lines(levels, levels.prefix().size() + levels.block().size());
  lines.push_back(fmt::format("these repeat from level {}, and {} is the ending position",
                              levels.prefix().size(), kEnding));
  return {.json = '{' + levels_members(levels, kEnding) + '}', .lines = std::move(lines)};
}

Description describe(const PositionalGame& game) {
  Words lines = levels_lines(game.levels(), game.duration());
  lines.push_back(fmt::format("{} is the ending position", game.end()));
  Words outcomes;
  for (const auto& [run, payment] : game.outcomes()) {
    outcomes.push_back(fmt::format(R"({{"run":{},"pays":{}}})", json_of(run), json_of(payment)));
    lines.push_back(fmt::format("the run {} pays {}", text_of(run), text_of(payment)));
  }
  return {.json = fmt::format(R"({{{},"outcomes":{}}})", levels_members(game.levels(), game.end()),
                              json_of(outcomes)),
          .lines = std::move(lines)};
}

Description describe(const Game& graph) { return {.game = graph}; }

Description describe(const GraphPair& graphs) {
  const std::string left = write_game(graphs.left);
  const std::string right = write_game(graphs.right);
  return {.json = fmt::format(R"({{"left":{},"right":{}}})", left, right),
          .lines = {"left: " + left, "right: " + right}};
}

Description describe(const Heaps& heaps) {
  return {.json = fmt::format(R"({{"heaps":{}}})", json_of(heaps)),
          .lines = {"heaps: " + text_of(heaps)}};
}

Description describe(BoardSize size) {
  return {.json = fmt::format(R"({{"rows":{},"columns":{}}})", size.rows, size.columns),
          .lines = {fmt::format("board: {}x{}", size.rows, size.columns)}};
}

Description describe(const FullBoard& board) {
  const std::string name =
      HexBoard(board.size.rows, board.size.columns).name(board.max, ~board.max);
  return {.json = fmt::format(R"({{"board":"{}"}})", name),
          .lines = {"board, from row 1 and with X for Max: " + name}};
}

}  // namespace gweiqi
