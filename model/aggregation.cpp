#include "model/aggregation.h"

#include <algorithm>
#include <cmath>

#include "graph/builder.h"

namespace drbc {

Aggregation::Aggregation(const Graph& graph, const Architecture& architecture,
                         const Context& context)
    : rows_(&graph.out()),
      row_scales_(graph.node_count(), 1),
      column_scales_(graph.node_count(), 1),
      self_loops_(architecture.self_loops) {
  if (graph.directed()) {
    EdgeList list = edges_of(graph);
    list.direction = Direction::undirected;
    list.lengths.clear();
    undirected_copy_ = std::make_unique<Graph>(build_graph(list, context).graph);
    rows_ = &undirected_copy_->out();
  }
  for (const Node node : graph.nodes()) {
    const auto degree = static_cast<float>(rows_->degree(node));
    if (architecture.aggregator == Aggregator::gcn) {
      row_scales_[node] = column_scales_[node] = 1 / std::sqrt(degree + 1);
    } else if (architecture.aggregator == Aggregator::mean) {
      row_scales_[node] = 1 / std::max(1.0F, self_loops_ ? degree + 1 : degree);
    }
  }
}

}  // namespace drbc
