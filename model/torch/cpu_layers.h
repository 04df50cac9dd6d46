#pragma once

#include <ATen/core/Tensor.h>

#include "model/kernels.h"
#include "model/torch/row_kinds.h"

// Layers with gradients on the CPU. Their products run on our kernels a tile of rows at a time,
// which spares the copies that a general BLAS makes and keeps the gates' gradients in the cache.

namespace drbc {

/// A linear layer's parameters, as in `torch.nn.Linear`.
struct TorchLayer {
  at::Tensor weights;
  at::Tensor biases;
  /// The same numbers; only on the CPU.
  kernels::PackedLinear packed;
};

at::Tensor cpu_linear(const at::Tensor& rows, const TorchLayer& layer);

/// States of one kind must be the same function of the parameters. They share one product.
at::Tensor cpu_gru(const at::Tensor& message, const at::Tensor& state,
                   const TorchLayer& from_message, const TorchLayer& from_state,
                   const std::optional<RowKinds>& state_kinds);

at::Tensor cpu_maximum(const at::Tensor& left, const at::Tensor& right);

}  // namespace drbc
