#include "centrality/baselines/statistics.h"

#include <algorithm>
#include <vector>

#include "centrality/baselines/centralities.h"
#include "centrality/baselines/components.h"
#include "centrality/baselines/distances.h"
#include "centrality/baselines/triangles.h"

namespace drbc {
namespace {

constexpr std::size_t kFewestSources = 256;
/// Visits to a node or an arc that take a second or two. With lengths each costs much more.
constexpr std::size_t kAffordableVisits = 1'000'000'000;
constexpr std::size_t kCostOfLengths = 8;

std::vector<Node> draw_sources(const Graph& graph, const StatisticsOptions& options) {
  const std::size_t cost =
      (graph.node_count() + graph.arc_count()) * (graph.weighted() ? kCostOfLengths : 1);
  const std::size_t wanted =
      options.sources > 0 ? options.sources : std::max(kFewestSources, kAffordableVisits / cost);
  std::vector<Node> sources(graph.nodes().begin(), graph.nodes().end());
  if (wanted < sources.size()) {
    Random(options.seed).shuffle(sources);
    sources.resize(wanted);
  }
  return sources;
}

void add_distances(const Graph& graph, std::span<const Node> sources, const Context& context,
                   Statistics& statistics) {
  double pairs = 0;
  double total = 0;
  Reach longest;
  for (const Reach& reach : measure_reach(graph.out(), sources, context)) {
    pairs += reach.nodes - 1;
    total += reach.total;
    if (reach.longest > longest.longest) longest = reach;
  }
  statistics.sources = sources.size();
  statistics.mean_path_length = pairs > 0 ? total / pairs : 0;
  statistics.diameter = longest.longest;
  // Searching back from the end of the longest path known tends to find the true diameter.
  for (int sweep = 0; statistics.sampled() && sweep < 3; ++sweep) {
    const Adjacency& rows = sweep % 2 == 0 ? graph.in() : graph.out();
    longest = measure_reach(rows, {&longest.farthest, 1}, context.silent()).front();
    statistics.diameter = std::max(statistics.diameter, longest.longest);
  }
}

void add_clustering(const Graph& graph, const Context& context, Statistics& statistics) {
  double shares = 0;
  double present = 0;
  double possible = 0;
  for (const Triangles& triangles : count_triangles(graph, context)) {
    shares += triangles.share();
    present += triangles.present;
    possible += triangles.possible;
  }
  statistics.mean_clustering = shares / graph.node_count();
  statistics.transitivity = possible > 0 ? present / possible : 0;
}

}  // namespace

Statistics measure_statistics(const Graph& graph, const StatisticsOptions& options,
                              const Context& context) {
  Statistics statistics{.nodes = graph.node_count(),
                        .edges = graph.edge_count(),
                        .directed = graph.directed(),
                        .weighted = graph.weighted()};
  if (graph.node_count() == 0) return statistics;
  for (const double degree : degree_centrality(graph, context)) ++statistics.degree_counts[degree];
  statistics.mean_degree = 2.0 * graph.edge_count() / graph.node_count();
  const std::vector<Node> sizes = connected_components(graph).sizes;
  statistics.components = sizes.size();
  statistics.largest_component = std::ranges::max(sizes);
  add_clustering(graph, context, statistics);
  add_distances(graph, draw_sources(graph, options), context, statistics);
  return statistics;
}

}  // namespace drbc
