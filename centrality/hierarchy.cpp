#include "centrality/hierarchy.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "centrality/contraction.h"
#include "centrality/credit.h"
#include "centrality/length_search.h"

namespace drbc {
namespace {

constexpr Node kSmallestBlock = 128;
constexpr std::size_t kFewestSearches = 32;

/// Each level of the block's breadth-first tree cuts it in two. Those of a flat map have a few
/// times the root of its size.
bool has_narrow_levels(const Block& block) {
  constexpr double kWidestLevel = 8;
  std::vector<Node> widths(block.depths.back() + 1);
  for (const Node depth : block.depths) ++widths[depth];
  return std::ranges::max(widths) <= kWidestLevel * std::sqrt(block.graph.node_count());
}

/// The share by which equal routes may differ. It is never enough for a detour over one more arc.
double tolerance_of(const Graph& graph) {
  const Buffer<double>& lengths = graph.out().lengths;
  const double total = std::reduce(lengths.begin(), lengths.end());
  return std::min(kLengthTolerance, std::ranges::min(lengths) / total / 2);
}

/// The steps of a contraction from the top down, depth first, so that a sweep works on one
/// region at a time. A node follows as soon as its last higher neighbour has its place.
Buffer<Node> order_from_top(const Contraction& contraction, const Buffer<Node>& step_of_node) {
  const auto size = static_cast<Node>(contraction.order.size());
  Buffer<Arc> offsets(size + 2, 0);
  Buffer<Node> waiting(size, 0);
  const auto for_each_arc = [&](const auto& visit) {
    for (const Shortcuts* rows : {&contraction.climbing, &contraction.descending}) {
      for (Node step = 0; step + 1 < rows->offsets.size(); ++step) {
        for (const Arc arc : rows->arcs(step)) visit(step, step_of_node[rows->higher[arc]]);
      }
    }
  };
  for_each_arc([&](Node lower, Node higher) { ++waiting[lower], ++offsets[higher + 2]; });
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  Buffer<Node> below(offsets.back());
  for_each_arc([&](Node lower, Node higher) { below[offsets[higher + 1]++] = lower; });

  Buffer<Node> order(size);
  Buffer<Node> ready(size + 1);
  std::size_t ready_count = 0;
  for (Node step = 0; step < size; ++step) {
    if (waiting[step] == 0) ready[ready_count++] = step;
  }
  for (Node& step : order) {
    step = ready[--ready_count];
    for (Arc arc = offsets[step + 1]; arc-- > offsets[step];) {
      ready[ready_count] = below[arc];
      ready_count += --waiting[below[arc]] == 0;
    }
  }
  return order;
}

Shortcuts reorder(const Shortcuts& rows, std::span<const Node> steps,
                  std::span<const Node> place_of_node) {
  Shortcuts placed{Buffer<Arc>(steps.size() + 1, 0), Buffer<Node>(rows.higher.size()),
                   Buffer<Routes>(rows.higher.size())};
  Arc copy = 0;
  for (Node place = 0; place < steps.size(); ++place) {
    for (const Arc arc : rows.arcs(steps[place])) {
      placed.higher[copy] = place_of_node[rows.higher[arc]];
      placed.routes[copy++] = rows.routes[arc];
    }
    placed.offsets[place + 1] = copy;
  }
  return placed;
}

}  // namespace

std::optional<Hierarchy> build_hierarchy(const Block& block, std::size_t searches,
                                         const Context& context) {
  const Graph& graph = block.graph;
  const Node size = graph.node_count();
  if (size < kSmallestBlock || searches < kFewestSearches || !has_narrow_levels(block)) return {};
  // Lanes do better there, but they cannot follow lengths.
  if (block.is_small_world() && !graph.weighted()) return {};
  Hierarchy hierarchy;
  if (graph.weighted()) {
    constexpr double kRounding = 1e-13;
    const double tolerance = tolerance_of(graph);
    if (tolerance < kRounding) return {};
    hierarchy.slack += tolerance;
  }
  // The other searches take about 6 ns for each node and source in lanes, 18 one at a time and 50
  // with lengths. A hierarchy takes 2 and 0.7 for each shortcut, after 10 for each unit of work.
  const double patience = graph.weighted() ? 4 : 1;
  const auto contraction = contract(graph,
                                    {.slack = hierarchy.slack,
                                     .work = patience * static_cast<double>(searches) * size,
                                     .shortcuts = patience * 9 * size},
                                    context);
  if (!contraction) return {};
  for (const Shortcuts* rows : {&contraction->climbing, &contraction->descending}) {
    for (const Routes& routes : rows->routes) {
      if (is_too_many_paths(routes.count)) return {};
      hierarchy.most_routes = std::max(hierarchy.most_routes, routes.count);
    }
  }

  Buffer<Node> step_of_node(size);
  for (Node step = 0; step < size; ++step) step_of_node[contraction->order[step]] = step;
  const Buffer<Node> steps = order_from_top(*contraction, step_of_node);
  hierarchy.place_of_node.resize(size);
  hierarchy.weights.resize(size);
  for (Node place = 0; place < size; ++place) {
    const Node node = contraction->order[steps[place]];
    hierarchy.place_of_node[node] = place;
    hierarchy.weights[place] = block.weights[node];
  }
  hierarchy.climbing = reorder(contraction->climbing, steps, hierarchy.place_of_node);
  if (graph.directed()) {
    hierarchy.descending = reorder(contraction->descending, steps, hierarchy.place_of_node);
  }
  return hierarchy;
}

}  // namespace drbc
