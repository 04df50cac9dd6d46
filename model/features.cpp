#include "model/features.h"

#include <algorithm>
#include <array>

#include "graph/error.h"
#include "model/guidance.h"

namespace drbc {
namespace {

constexpr std::size_t kDegreeFeatures = 3;

Matrix degree_features(const Graph& graph) {
  Matrix features(graph.node_count(), kDegreeFeatures);
  for (const Node node : graph.nodes()) {
    const std::array<float, kDegreeFeatures> row{static_cast<float>(graph.out().degree(node)), 1,
                                                 1};
    std::ranges::copy(row, features.row(node).begin());
  }
  return features;
}

Matrix node2vec_features(const Graph& graph, const Node2VecOptions& walks, const Context& context) {
  Matrix features(graph.node_count(), kNode2VecDimensions);
  std::ranges::copy(node2vec(graph, walks, context), features.values.begin());
  return features;
}

}  // namespace

std::size_t feature_count(FeatureKind kind) {
  if (kind == FeatureKind::node2vec) return kNode2VecDimensions;
  return kind == FeatureKind::probes ? kProbeFeatures : kDegreeFeatures;
}

NetworkInput ranking_input(const Graph& graph, const Architecture& architecture,
                           const Context& context) {
  if (graph.weighted()) {
    throw UsageError("this model cannot use edge weights; leave them out, or use the guided model");
  }
  if (graph.directed()) {
    throw UsageError(
        "this model cannot follow directions; pass --undirected, or use the guided model");
  }
  return {Aggregation(graph, architecture, context),
          architecture.features == FeatureKind::node2vec
              ? node2vec_features(graph, architecture.walks, context)
              : degree_features(graph)};
}

}  // namespace drbc
