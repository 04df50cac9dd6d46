#include "centrality/baselines/centralities.h"

#include "centrality/baselines/distances.h"
#include "centrality/baselines/triangles.h"

namespace drbc {

std::vector<double> degree_centrality(const Graph& graph, const Context& /*context*/) {
  std::vector<double> degrees(graph.node_count());
  for (const Node node : graph.nodes()) {
    degrees[node] = graph.out().degree(node) + (graph.directed() ? graph.in().degree(node) : 0);
  }
  return degrees;
}

std::vector<double> closeness_centrality(const Graph& graph, const Context& context) {
  const std::vector<Node> nodes(graph.nodes().begin(), graph.nodes().end());
  std::vector<double> scores;
  for (const Reach& reach : measure_reach(graph.in(), nodes, context)) {
    const double others = reach.others;
    scores.push_back(others == 0 ? 0 : others / reach.total * others / (nodes.size() - 1));
  }
  return scores;
}

std::vector<double> clustering_coefficients(const Graph& graph, const Context& context) {
  std::vector<double> scores;
  scores.reserve(graph.node_count());
  for (const Triangles& triangles : count_triangles(graph, context)) {
    scores.push_back(triangles.share());
  }
  return scores;
}

}  // namespace drbc
