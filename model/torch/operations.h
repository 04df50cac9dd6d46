#pragma once

#include <ATen/core/Tensor.h>

#include <vector>

#include "model/layout.h"
#include "model/torch/cpu_layers.h"
#include "model/torch/graph_batch.h"

namespace drbc {

/// The operations of `network.h` on LibTorch, with gradients, on the batch's device. The layout and
/// the batch must outlive the backward pass.
class TorchOperations {
 public:
  using Table = at::Tensor;

  TorchOperations(const Layout& layout, const at::Tensor& parameters, const GraphBatch& batch);

  static Table table(std::size_t /*width*/) { return {}; }
  template <class Body>
  void for_each_tile(const Body& body) {
    body(*this);
  }

  static at::Tensor read(const Table& table) { return table; }
  static void write(Table& table, const at::Tensor& rows) { table = rows; }

  [[nodiscard]] at::Tensor aggregate(const Table& table) const;
  [[nodiscard]] at::Tensor linear(const at::Tensor& rows, LayerId id) const;
  [[nodiscard]] at::Tensor gru(const at::Tensor& message, const at::Tensor& state,
                               const Layout::Round& round) const;
  static at::Tensor normalize(const at::Tensor& rows);
  static at::Tensor activate(const at::Tensor& rows, float slope);
  static at::Tensor maximum(const at::Tensor& left, const at::Tensor& right);
  static at::Tensor add(const at::Tensor& left, const at::Tensor& right) { return left.add(right); }
  static at::Tensor scale(const at::Tensor& rows, float factor) { return rows.mul(factor); }

 private:
  const Layout& layout_;
  std::vector<TorchLayer> layers_;
  const GraphBatch& batch_;
};

}  // namespace drbc
