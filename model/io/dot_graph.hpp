// A DOT file as cgraph reads it, within the size limits and with no attribute lost or overwritten.
#pragma once

#include <cgraph.h>

#include <functional>
#include <string>

namespace gweiqi {

/// Shows `use` the graph and whether it is strict. Edges that cgraph would merge, in a strict graph
/// or by their key, stay apart. Throws InputError on what is not DOT or is beyond the limits, on an
/// unknown attribute, and on one of ours that is misplaced or given twice.
void read_dot_graph(const std::string& text, const std::function<void(Agraph_t*, bool)>& use);

/// The `key` of an edge of that graph, or nothing.
std::string edge_key(Agedge_t* edge);

}  // namespace gweiqi
