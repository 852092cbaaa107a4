// DOT laid out by Graphviz. Call it while no other thread runs.
#pragma once

#include <gweiqi/budget.hpp>

#include "checks/reports/check_json.hpp"
#include "cli/render/dot.hpp"
#include "cli/render/text.hpp"

namespace gweiqi {

/// Throws InputError for a game whose layout would take minutes and show nothing.
void require_drawable(const Game& game);

/// The bytes of an "svg" or a "png". Throws InputError if Graphviz cannot make them, and
/// LimitReached when the budget expires.
std::string laid_out(const std::string& dot, const std::string& format, const Budget& budget);

/// Those that are there, labelled "saved", "picture", "record" and "warning".
std::vector<Row> saved_rows(const SavedFiles& saved);

/// Saves the games under `folder`, and the picture beside them if `seconds` suffice for it.
/// What goes wrong becomes a warning:
/// it must not cost the user the report.
SavedFiles save_with_picture(const std::string& folder, const std::string& label,
                             const std::vector<Request>& games, const std::vector<Panel>& picture,
                             double seconds = 10);

/// Saves a failure on positions in the same way, and for Go a record with the best play.
SavedFiles save_with_record(const std::string& folder, const Failure& failure);

}  // namespace gweiqi
