#include "cli/render/kernel_report.hpp"

#include <algorithm>

#include "checks/reports/json.hpp"
#include "cli/render/text.hpp"
#include "model/text/wording.hpp"

namespace gweiqi {
namespace {

std::string wrapped_kernel(const KernelReport& report) {
  constexpr std::size_t kColumns = 100;
  std::string text;
  std::size_t line_begin = 0;
  for (Vertex position; position < report.game.size(); ++position) {
    if (!report.kernel[position]) continue;
    const std::string item = "  " + printable(report.game.name(position));
    if (!text.empty() && text.size() - line_begin + item.size() > kColumns) {
      text += '\n';
      line_begin = text.size();
    }
    text += item;
  }
  return text.empty() ? "  none" : text;
}

/// A list of heap sizes, or else a name.
Json position_json(const KernelReport& report, Vertex position) {
  return report.heaps ? Json(report.heaps(position)) : Json(report.game.name(position));
}

}  // namespace

std::string kernel_text(const KernelReport& report) {
  const AcyclicGame& game = report.game;
  const bool lost = report.kernel[game.start()];
  std::vector<std::string> moves;
  for (const Vertex to : winning_moves(game, report.kernel, game.start())) {
    moves.push_back(printable(game.move_name(game.start(), to)));
  }
  std::vector<Row> rows = {
      {"kernel", grouped(std::count(report.kernel.begin(), report.kernel.end(), true)) + " of " +
                     counted(game.size(), "position")},
      {"start", printable(game.name(game.start())) + (lost ? " is lost" : " is won") +
                    " by the player to move" +
                    (lost || !moves.empty() ? "" : ", who has no move")}};
  if (!moves.empty()) rows.push_back({"winning moves", joined(moves, "  ")});
  return "Z-positions, which the player to move loses:\n" + wrapped_kernel(report) + "\n\n" +
         table(rows);
}

std::string kernel_json(const KernelReport& report) {
  const AcyclicGame& game = report.game;
  Json moves = Json::array();
  for (const Vertex to : winning_moves(game, report.kernel, game.start())) {
    moves.push_back(
        {{"move", game.move_name(game.start(), to)}, {"to", position_json(report, to)}});
  }
  std::string line = report_line({{"positions", game.size()},
                                  {"misere", report.convention == Convention::Misere},
                                  {"start", position_json(report, game.start())},
                                  {"won", !report.kernel[game.start()]},
                                  {"winning_moves", moves},
                                  {"kernel", Json::array()}});
  // A kernel can have millions of positions, so they are written straight into the last array.
  line.erase(line.rfind(']'));
  for (Vertex position; position < game.size(); ++position) {
    if (!report.kernel[position]) continue;
    if (line.back() != '[') line += ',';
    line += position_json(report, position).dump();
  }
  return std::move(line) + "]}\n";
}

}  // namespace gweiqi
