#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "graph/context.h"
#include "graph/graph.h"
#include "graph/random.h"

namespace drbc {

struct StatisticsOptions {
  /// How many nodes distances are measured from. With 0 it is all where that takes a few seconds,
  /// judging by the graph's size, and otherwise a sample that does.
  std::size_t sources = 0;
  std::uint64_t seed = kDefaultSeed;
};

struct Statistics {
  Node nodes = 0;
  std::size_t edges = 0;
  bool directed = false;
  bool weighted = false;

  /// How many nodes have each degree, as `degree_centrality` counts it.
  std::map<Node, Node> degree_counts = {};
  double mean_degree = 0;

  /// In a directed graph, the weak ones.
  Node components = 0;
  Node largest_component = 0;

  double mean_clustering = 0;
  /// The share of all possible triangles that are present.
  double transitivity = 0;

  /// Both are over the pairs that have a path. If `sampled()`, the mean is an estimate and the
  /// diameter a lower bound.
  double mean_path_length = 0;
  double diameter = 0;
  Node sources = 0;

  [[nodiscard]] bool sampled() const { return sources < nodes; }
};

Statistics measure_statistics(const Graph& graph, const StatisticsOptions& options = {},
                              const Context& context = {});

}  // namespace drbc
