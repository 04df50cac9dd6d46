#include "centrality/baselines/centralities.h"

#include "centrality/baselines/triangles.h"

namespace drbc {

std::vector<double> degree_centrality(const Graph& graph, const Context& /*context*/) {
  std::vector<double> degrees(graph.node_count());
  for (const Node node : graph.nodes()) {
    degrees[node] = graph.out().degree(node) + (graph.directed() ? graph.in().degree(node) : 0);
  }
  return degrees;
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
