#include "engine/count/path_counter.hpp"

namespace gweiqi::engine {
namespace {

constexpr std::uint64_t kWorkBetweenPolls = 1 << 10;

}  // namespace

PathCounter::PathCounter(const std::vector<CountNode>& nodes, std::size_t table_memory,
                         Meter& meter, const std::function<void()>& poll)
    : nodes_(nodes),
      meter_(meter),
      poll_(poll),
      next_poll_(meter.spent() + kWorkBetweenPolls),
      free_((nodes.size() + 63) / 64, ~std::uint64_t{0}),
      table_(free_.size(), table_memory) {
  if (free_.size() > 1) return;
  for (const CountNode& node : nodes) {
    std::uint64_t successors = 0;
    for (const CountEdge& edge : node.edges) successors |= std::uint64_t{1} << edge.to;
    successors_.add(successors);
  }
}

PathCount PathCounter::from(std::uint32_t start) {
  const CountEdge arrival{start, Owner::Both};
  branches_.assign(1, {&arrival});
  open(arrival);
  for (PathCount paths;;) {
    const Branch branch = branches_.back();
    if (branches_.size() == stack_.back().first) {
      paths = close();
      if (stack_.empty()) return paths;
    } else if (!branch.keyed() || !table_.find(branch.keyed_as, top_key(), paths)) {
      open(*branch.edge);
      continue;
    }
    if (branch.swaps_players) paths.swap_players();
    stack_.back().paths.absorb(paths, branch.edge->movers);
    drop_branch();
  }
}

/// Ends the top frame. Returns its paths as the table has it, for the state of the branch's key.
PathCount PathCounter::close() {
  const Branch& branch = branches_.back();
  Frame frame = std::move(stack_.back());
  stack_.pop_back();
  leave(*branch.edge, frame.also_barred);
  if (branch.swaps_players) frame.paths.swap_players();
  if (branch.keyed()) {
    table_.store(branch.keyed_as, top_key(), frame.paths, meter_.spent() - frame.spent_before);
  }
  if (meter_.spent() >= next_poll_) {
    next_poll_ = meter_.spent() + kWorkBetweenPolls;
    if (!symmetries_ && free_.size() == 1) symmetries_.emplace(nodes_);
    poll_();
  }
  return std::move(frame.paths);
}

/// Returns whether the edge's pass barred a node that was free.
bool PathCounter::enter(const CountEdge& edge) {
  flip(edge.to);
  if (edge.also_bars == kNoNode || !is_free(edge.also_bars)) return false;
  flip(edge.also_bars);
  return true;
}

void PathCounter::leave(const CountEdge& edge, bool also_barred) {
  flip(edge.to);
  if (also_barred) flip(edge.also_bars);
}

/// All the keys are made first, so that the table's cache misses overlap.
void PathCounter::open(const CountEdge& arrival) {
  meter_.spend();
  const CountNode& node = nodes_[arrival.to];
  stack_.push_back({branches_.size(), meter_.spent(), enter(arrival), node.leaving});
  for (const CountEdge& edge : node.edges) {
    if (!is_free(edge.to)) continue;
    const bool also_barred = enter(edge);
    const Branch branch = free_.size() == 1 ? narrow_branch(edge) : wide_branch(edge);
    branches_.push_back(branch);
    if (branch.keyed()) table_.prefetch(branch.keyed_as, top_key());
    leave(edge, also_barred);
  }
}

/// Pushes the branch's key, if it has one: the free nodes that it can reach.
PathCounter::Branch PathCounter::narrow_branch(const CountEdge& edge) {
  std::uint64_t reached = successors_.of_node(edge.to) & free_[0];
  if ((reached & (reached - 1)) == 0) return {&edge};
  for (std::uint64_t before = 0; reached != before;) {
    before = reached;
    reached |= successors_.of_set(reached) & free_[0];
  }
  const Symmetries::Image key =
      symmetries_ ? symmetries_->least(edge.to, reached) : Symmetries::Image{edge.to, reached};
  keys_.push_back(key.set);
  return {&edge, key.node, key.swaps_players};
}

/// The same, for sets of several words.
PathCounter::Branch PathCounter::wide_branch(const CountEdge& arrival) {
  const std::uint32_t node = arrival.to;
  const auto leads_on = [&](const CountEdge& edge) { return is_free(edge.to); };
  if (std::ranges::count_if(nodes_[node].edges, leads_on) < 2) return {&arrival};
  meter_.allocate(free_.size() * sizeof(std::uint64_t));
  keys_.resize(keys_.size() + free_.size());
  const std::span<std::uint64_t> reached = std::span(keys_).last(free_.size());
  frontier_.assign(1, node);
  for (std::size_t done = 0; done < frontier_.size(); ++done) {
    for (const CountEdge& edge : nodes_[frontier_[done]].edges) {
      const std::uint64_t bit = std::uint64_t{1} << edge.to % 64;
      if ((free_[edge.to / 64] & ~reached[edge.to / 64] & bit) == 0) continue;
      reached[edge.to / 64] |= bit;
      frontier_.push_back(edge.to);
    }
  }
  meter_.spend(frontier_.size() / 16);
  return {&arrival, node};
}

void PathCounter::drop_branch() {
  if (branches_.back().keyed()) {
    keys_.resize(keys_.size() - free_.size());
    if (free_.size() > 1) meter_.release(free_.size() * sizeof(std::uint64_t));
  }
  branches_.pop_back();
}

}  // namespace gweiqi::engine
