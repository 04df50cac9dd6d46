#include "model/torch/graph_batch.h"

#include <ATen/ops/cat.h>

#include <limits>

#include "graph/error.h"
#include "model/torch/tensors.h"

namespace drbc {

at::Tensor join(const std::vector<at::Tensor>& parts) {
  return parts.size() == 1 ? parts.front() : at::cat(parts);
}

GraphBatch::GraphBatch(std::span<const NetworkInput* const> inputs, at::Device device)
    : self_loops(inputs.front()->aggregation.view().self_loops) {
  std::vector<at::Tensor> all_features, all_offsets, all_targets, all_rows, all_columns;
  std::int64_t nodes_before = 0;
  std::int64_t arcs_before = 0;
  for (const NetworkInput* input : inputs) {
    const AggregationView view = input->aggregation.view();
    const std::size_t nodes = input->aggregation.node_count();
    const auto shifted = [&](const std::uint32_t* data, std::size_t count, std::int64_t shift) {
      const at::Tensor numbers = send(borrow(data, count, at::kInt), device);
      return shift == 0 ? numbers : numbers.add(shift);
    };
    all_features.push_back(send(borrow(input->features.values), device));
    all_offsets.push_back(shifted(view.offsets, nodes + (input == inputs.back()), arcs_before));
    all_targets.push_back(shifted(view.targets, input->aggregation.arc_count(), nodes_before));
    all_rows.push_back(send(borrow({view.row_scales, nodes}), device));
    all_columns.push_back(send(borrow({view.column_scales, nodes}), device));
    nodes_before += static_cast<std::int64_t>(nodes);
    arcs_before += static_cast<std::int64_t>(input->aggregation.arc_count());
  }
  if (arcs_before > std::numeric_limits<std::int32_t>::max()) {
    throw Error("{} arcs are too many for one batch", arcs_before);
  }
  const auto width = static_cast<std::int64_t>(inputs.front()->features.columns);
  features = join(all_features).view({nodes_before, width});
  offsets = join(all_offsets);
  targets = join(all_targets);
  row_scales = join(all_rows);
  column_scales = join(all_columns);
}

AggregationView GraphBatch::aggregation() const {
  return {static_cast<const Arc*>(offsets.const_data_ptr()),
          static_cast<const Node*>(targets.const_data_ptr()), row_scales.const_data_ptr<float>(),
          column_scales.const_data_ptr<float>(), self_loops};
}

}  // namespace drbc
