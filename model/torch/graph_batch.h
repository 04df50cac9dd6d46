#pragma once

#include <ATen/core/Tensor.h>

#include <span>

#include "model/model.h"

namespace drbc {

/// Graphs side by side on a device, as one graph. On the CPU a lone graph is borrowed, not copied.
struct GraphBatch {
  GraphBatch(std::span<const NetworkInput* const> inputs, at::Device device);

  /// Points into the device's memory.
  [[nodiscard]] AggregationView aggregation() const;

  at::Tensor features;
  at::Tensor offsets;
  at::Tensor targets;
  at::Tensor row_scales;
  at::Tensor column_scales;
  bool self_loops;
};

/// The parts one after the other.
at::Tensor join(const std::vector<at::Tensor>& parts);

}  // namespace drbc
