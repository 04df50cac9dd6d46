#include "model/aggregation.h"

#include "graph/builder.h"
#include "graph/parallel.h"

namespace drbc {

Aggregation::Aggregation(const Graph& graph, const Architecture& architecture,
                         const Context& context)
    : rows_(&graph.out()),
      row_scales_(graph.node_count()),
      column_scales_(graph.node_count()),
      self_loops_(architecture.self_loops) {
  if (graph.directed()) {
    EdgeList list = edges_of(graph);
    list.direction = Direction::undirected;
    list.lengths.clear();
    undirected_copy_ = std::make_unique<Graph>(build_graph(list, context).graph);
    rows_ = &undirected_copy_->out();
  }
  parallel_ranges(graph.node_count(), 1 << 16, context, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      const auto degree = static_cast<float>(rows_->degree(node));
      const auto scales = architecture.aggregator.scales(degree, self_loops_ ? degree + 1 : degree);
      row_scales_[node] = scales.receiving;
      column_scales_[node] = scales.sending;
    }
  });
}

}  // namespace drbc
