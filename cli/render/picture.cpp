#include "cli/render/picture.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <memory>

#include "checks/campaign/cases/stored_games.hpp"
#include "model/text/text_file.hpp"
#include "model/text/wording.hpp"
// Last, because it defines macros such as TRUE.
#include <gvc.h>

namespace gweiqi {
namespace {

/// A zero of the type that this version of Graphviz counts a picture's bytes in.
template <typename Length>
Length length_of(int (* /*render*/)(GVC_t*, Agraph_t*, const char*, char**, Length*)) {
  return 0;
}

}  // namespace

void require_drawable(const Game& game) {
  constexpr std::size_t kMostVertices = 400;
  constexpr std::size_t kMostMoves = 600;
  if (game.size() <= kMostVertices && game.moves().size() <= kMostMoves) return;
  throw InputError(fmt::format(
      "a picture has room for {} vertices and {} moves, and this game has {} and {}; DOT output "
      "has no such limit",
      kMostVertices, kMostMoves, grouped(game.size()), grouped(game.moves().size())));
}

std::string laid_out(const std::string& dot, const std::string& format) {
  static GVC_t* const context = gvContext();
  const agerrlevel_t before = agseterr(AGMAX);  // Remarks about fonts are not for our user.
  const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(dot.c_str()), agclose);
  char* data = nullptr;
  auto length = length_of(gvRenderData);
  std::string bytes;
  if (graph && gvLayout(context, graph.get(), "dot") == 0) {
    if (gvRenderData(context, graph.get(), format.c_str(), &data, &length) == 0) {
      bytes.assign(data, length);
    }
    gvFreeRenderData(data);
    gvFreeLayout(context, graph.get());
  }
  agseterr(before);
  if (bytes.empty()) {
    throw InputError("Graphviz could not make the " + format + "; are its plug-ins installed?");
  }
  return bytes;
}

std::vector<Row> saved_rows(const SavedFiles& saved) {
  std::vector<Row> rows = {{"saved", printable(saved.games)},
                           {"picture", printable(saved.picture)},
                           {"warning", printable(saved.warning)}};
  std::erase_if(rows, [](const Row& row) { return row[1].empty(); });
  return rows;
}

SavedFiles save_with_picture(const std::string& folder, const std::string& label,
                             const std::vector<Game>& games, const std::vector<Panel>& picture) {
  SavedFiles saved;
  try {
    saved.games = save_games(folder, label, games);
    for (const Panel& panel : picture) require_drawable(panel.game);
    const std::string path = saved.games.substr(0, saved.games.rfind('.')) + ".svg";
    write_file(path, laid_out(panels_dot(picture), "svg"));
    saved.picture = path;
  } catch (const InputError& error) {
    saved.warning =
        (saved.games.empty() ? "not saved: " : "no picture: ") + printable(error.what());
  }
  return saved;
}

}  // namespace gweiqi
