// DOT laid out by Graphviz. Only one thread may use this.
#pragma once

#include "checks/reports/check_json.hpp"
#include "cli/render/dot.hpp"
#include "cli/render/text.hpp"

namespace gweiqi {

/// Throws InputError for a game whose layout would take minutes and show nothing.
void require_drawable(const Game& game);

/// The bytes of an "svg" or a "png". Throws InputError if Graphviz cannot make them.
std::string laid_out(const std::string& dot, const std::string& format);

/// Those of the three that are there, labelled "saved", "picture" and "warning".
std::vector<Row> saved_rows(const SavedFiles& saved);

/// Saves the games under `folder`, and the picture beside them. What goes wrong becomes a warning:
/// it must not cost the user the report.
SavedFiles save_with_picture(const std::string& folder, const std::string& label,
                             const std::vector<Game>& games, const std::vector<Panel>& picture);

}  // namespace gweiqi
