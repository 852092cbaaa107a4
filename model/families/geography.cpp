#include "model/families/geography.hpp"

#include <gweiqi/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "model/text/limits.hpp"
#include "model/text/wording.hpp"
#include "model/theory/acyclic_game.hpp"

namespace gweiqi {
namespace {

std::size_t most_edges(std::size_t vertices) { return vertices / 2 * (vertices - vertices / 2); }

void check_size(std::size_t vertices, std::size_t edges) {
  constexpr std::size_t kMostEdges = limits::kMoves / 4;  // Their moves fit a file's bytes too.
  if (vertices == 0) throw InputError("geography needs at least one vertex");
  check_positions("geography", vertices);
  if (edges < vertices - 1 || edges > most_edges(vertices)) {
    throw InputError(fmt::format("a connected bipartite graph on {} has {} to {} edges, not {}",
                                 counted_vertices(vertices), grouped(vertices - 1),
                                 grouped(most_edges(vertices)), grouped(edges)));
  }
  if (edges > kMostEdges) {
    throw InputError(
        fmt::format("geography is too large to build: it has {} edges, and the limit is {}",
                    grouped(edges), grouped(kMostEdges)));
  }
}

void check_sides(const Geography& graph) {
  const auto joins_sides = [&](Geography::Edge edge) {
    return edge.left < graph.left && edge.right >= graph.left && edge.right < graph.vertices;
  };
  if (graph.left == 0 || graph.left > graph.vertices ||
      !std::ranges::all_of(graph.edges, joins_sides)) {
    throw InputError("geography starts on the left, and each edge joins the left to the right");
  }
}

class Matching {
 public:
  explicit Matching(const Geography& graph) : neighbours_(graph.left), partner_(graph.vertices) {
    for (const auto& [left, right] : graph.edges) neighbours_[left].push_back(right);
  }

  /// Grows disjoint alternating trees from the unmatched left vertices in [first, last), and flips
  /// at most one augmenting path in each. False if there is no such path.
  bool augment(std::size_t first, std::size_t last) {
    std::vector<std::pair<Vertex, Vertex>> queue;  // A left vertex, and the root of its tree.
    for (Vertex root(first); root < last; ++root) {
      if (!partner_[root]) queue.emplace_back(root, root);
    }
    std::vector<std::optional<Vertex>> parent(partner_.size());  // Of each right vertex.
    bool grew = false;
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const auto [left, root] = queue[i];
      for (const Vertex right : neighbours_[left]) {
        if (partner_[root]) break;
        if (parent[right]) continue;
        parent[right] = left;
        if (partner_[right]) {
          queue.emplace_back(*partner_[right], root);
          continue;
        }
        for (std::optional<Vertex> end = right; end;) {
          partner_[*end] = parent[*end];
          end = std::exchange(partner_[*parent[*end]], end);
        }
        grew = true;
      }
    }
    return grew;
  }

 private:
  std::vector<std::vector<Vertex>> neighbours_;
  std::vector<std::optional<Vertex>> partner_;
};

}  // namespace

std::size_t usual_geography_edges(std::size_t vertices) {
  return std::min(vertices + vertices / 2, most_edges(vertices));
}

Geography random_geography(std::size_t vertices, std::size_t edges, Random& random) {
  check_size(vertices, edges);
  Geography graph{.vertices = vertices, .left = vertices - vertices / 2};
  std::unordered_set<std::uint64_t> present(edges);
  const auto add = [&](std::size_t left, std::size_t right) {
    if (present.insert(left * vertices + right).second) {
      graph.edges.push_back({Vertex(left), Vertex(graph.left + right)});
    }
  };
  // A spanning tree first: the sides take turns to hang a new vertex on an earlier one.
  for (std::size_t i = 0; i < graph.left; ++i) {
    if (i > 0) add(i, random.below(i));
    if (i < vertices / 2) add(random.below(i + 1), i);
  }
  while (graph.edges.size() < edges) {
    const std::size_t left = random.below(graph.left);
    add(left, random.below(vertices / 2));
  }
  // The tree's root is its best-connected vertex, so start elsewhere.
  const Vertex start(random.below(graph.left));
  for (Geography::Edge& edge : graph.edges) {
    edge.left = edge.left == start ? Vertex(0) : edge.left == 0 ? start : edge.left;
  }
  random.shuffle(graph.edges);
  return graph;
}

Game as_gweiqi(const Geography& graph) {
  check_sides(graph);
  GameSpec spec;
  spec.payoff.resize(graph.left, 0);
  spec.payoff.resize(graph.vertices, 1);
  for (const auto& [left, right] : graph.edges) {
    spec.moves.push_back({left, right});
    spec.moves.push_back({right, left});
  }
  return Game(std::move(spec));
}

bool every_maximum_matching_covers_start(const Geography& graph) {
  // It does exactly when a maximum matching of the other vertices can be grown from the start.
  check_sides(graph);
  Matching matching(graph);
  while (matching.augment(1, graph.left)) {
  }
  return matching.augment(0, 1);
}

}  // namespace gweiqi
