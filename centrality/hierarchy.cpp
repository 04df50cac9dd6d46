#include "centrality/hierarchy.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "centrality/contraction.h"
#include "centrality/coverage.h"
#include "centrality/length_search.h"

namespace drbc {
namespace {

constexpr Node kSmallestBlock = 256;
constexpr std::size_t kFewestSearches = 64;
/// Well within what an `Arc` can number.
constexpr double kMostShortcuts = 1e9;

/// Each level of the block's breadth-first tree cuts it in two. Those of a flat map have a few
/// times the root of its size.
bool has_narrow_levels(const Block& block) {
  constexpr double kWidestLevel = 8;
  std::vector<Node> widths(block.depths.back() + 1);
  for (const Node depth : block.depths) ++widths[depth];
  return std::ranges::max(widths) <= kWidestLevel * std::sqrt(block.graph.node_count());
}

/// The other searches take about 6 ns for each node and source in lanes, 18 one at a time and 50
/// with lengths. A hierarchy takes 2 and 0.7 for each shortcut, after 10 for each unit of work.
double patience_for(const Graph& graph) { return graph.weighted() ? 4 : 1; }

bool may_pay(const Block& block, std::size_t searches, const Context& context) {
  const Graph& graph = block.graph;
  if (graph.node_count() < kSmallestBlock || searches < kFewestSearches) return false;
  // Lanes do better there, but they cannot follow lengths.
  if (block.is_small_world() && !graph.weighted()) return false;
  // A sweep of a hierarchy takes as long however little the sources reach.
  return has_narrow_levels(block) && patience_for(graph) * search_coverage(block, context) > 0.25;
}

/// The share by which equal routes may differ. It is never enough for a detour over one more arc.
double tolerance_of(const Graph& graph) {
  if (!graph.weighted()) return 0;
  const Buffer<double>& lengths = graph.out().lengths;
  const double total = std::reduce(lengths.begin(), lengths.end());
  return std::min(kLengthTolerance, std::ranges::min(lengths) / total / 2);
}

/// The steps of a contraction from the top down, depth first, so that a sweep works on one
/// region at a time. A node follows as soon as its last higher neighbour has its place.
Buffer<Node> order_from_top(const Contraction& contraction) {
  const auto size = static_cast<Node>(contraction.order.size());
  Buffer<Node> step_of_node(size);
  for (Node step = 0; step < size; ++step) step_of_node[contraction.order[step]] = step;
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

Hierarchy arrange(const Contraction& contraction, const Block& block) {
  const Node size = block.graph.node_count();
  const Buffer<Node> steps = order_from_top(contraction);
  Hierarchy hierarchy{.place_of_node = Buffer<Node>(size), .weights = Buffer<double>(size)};
  for (Node place = 0; place < size; ++place) {
    const Node node = contraction.order[steps[place]];
    hierarchy.place_of_node[node] = place;
    hierarchy.weights[place] = block.weights[node];
  }
  hierarchy.climbing = reorder(contraction.climbing, steps, hierarchy.place_of_node);
  if (block.graph.directed()) {
    hierarchy.descending = reorder(contraction.descending, steps, hierarchy.place_of_node);
  }
  for (const Shortcuts* rows : {&hierarchy.climbing, &hierarchy.descending}) {
    for (const Routes& routes : rows->routes) {
      hierarchy.most_routes = std::max(hierarchy.most_routes, routes.count);
    }
  }
  return hierarchy;
}

/// A path's length is added up in different orders, with a rounding for each shortcut in a row.
double worst_rounding(const Hierarchy& hierarchy) {
  Node longest = 0;
  for (const Shortcuts* rows : {&hierarchy.climbing, &hierarchy.descending}) {
    Buffer<Node> heights(rows->offsets.size(), 0);
    for (Node place = 0; place + 1 < rows->offsets.size(); ++place) {
      for (const Arc arc : rows->arcs(place)) {
        heights[place] = std::max(heights[place], heights[rows->higher[arc]] + 1);
      }
    }
    longest = std::max(longest, std::ranges::max(heights));
  }
  return 2 * longest * std::numeric_limits<double>::epsilon();
}

}  // namespace

std::optional<Hierarchy> build_hierarchy(const Block& block, std::size_t searches,
                                         const Context& context) {
  if (!may_pay(block, searches, context)) return {};
  const Graph& graph = block.graph;
  const double tolerance = tolerance_of(graph);
  const double allowance = patience_for(graph) * graph.node_count();
  const auto contraction = contract(graph,
                                    {.slack = 1 + tolerance,
                                     .work = allowance * static_cast<double>(searches),
                                     .shortcuts = std::min(9 * allowance, kMostShortcuts)},
                                    context);
  if (!contraction) return {};
  Hierarchy hierarchy = arrange(*contraction, block);
  hierarchy.slack = 1 + tolerance;
  if (graph.weighted() && worst_rounding(hierarchy) > tolerance) return {};
  return hierarchy;
}

}  // namespace drbc
