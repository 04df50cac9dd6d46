#pragma once

#include <memory>

#include "graph/context.h"
#include "graph/graph.h"
#include "model/architecture.h"

namespace drbc {

/// The sparse matrix `diag(row_scales) (A + self_loops I) diag(column_scales)`, where `A` is a
/// symmetric adjacency. Its transpose, which gradients need, is the same with the scales swapped.
struct AggregationView {
  const Arc* offsets;
  const Node* targets;
  const float* row_scales;
  const float* column_scales;
  bool self_loops;

  [[nodiscard]] AggregationView transposed() const {
    return {offsets, targets, column_scales, row_scales, self_loops};
  }
};

/// How the nodes of a graph gather their neighbours' states. Directions and lengths are ignored.
/// The graph must outlive it.
class Aggregation {
 public:
  Aggregation() = default;
  Aggregation(const Graph& graph, const Architecture& architecture, const Context& context);

  [[nodiscard]] Node node_count() const { return rows_->node_count(); }
  [[nodiscard]] std::size_t arc_count() const { return rows_->targets.size(); }
  [[nodiscard]] AggregationView view() const {
    return {rows_->offsets.data(), rows_->targets.data(), row_scales_.data(), column_scales_.data(),
            self_loops_};
  }

 private:
  std::unique_ptr<Graph> undirected_copy_;
  const Adjacency* rows_ = nullptr;
  Buffer<float> row_scales_;
  Buffer<float> column_scales_;
  bool self_loops_ = false;
};

}  // namespace drbc
