#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/from_blob.h>

#include <cstdint>
#include <span>

#include "graph/context.h"
#include "model/kernels.h"

namespace drbc {

inline at::Device torch_device(Device device) {
  return device == Device::cuda ? at::kCUDA : at::kCPU;
}

/// A CPU tensor over memory that must outlive it, and that it must not write to.
inline at::Tensor borrow(const void* data, std::size_t count, at::ScalarType type) {
  return at::from_blob(const_cast<void*>(data), {static_cast<std::int64_t>(count)}, type);
}

inline at::Tensor borrow(std::span<const float> values) {
  return borrow(values.data(), values.size(), at::kFloat);
}

/// The rows of a contiguous matrix, in its device's memory.
inline kernels::Rows rows_of(const at::Tensor& matrix) {
  return {matrix.const_data_ptr<float>(), static_cast<std::size_t>(matrix.size(0)),
          static_cast<std::size_t>(matrix.size(1))};
}

/// Where a row of a contiguous matrix begins, for writing.
inline float* row_of(const at::Tensor& matrix, std::size_t row = 0) {
  return matrix.data_ptr<float>() + row * matrix.size(1);
}

/// Moves a borrowed tensor to a device without waiting for the work that is queued there. Memory
/// that is not pinned has been read by the time that this returns.
inline at::Tensor send(const at::Tensor& tensor, at::Device device) {
  return tensor.to(device, tensor.scalar_type(), /*non_blocking=*/true);
}

/// Copies a tensor on any device into as many floats.
inline void copy_out(const at::Tensor& tensor, std::span<float> values) {
  borrow(values).copy_(tensor.detach().flatten());
}

}  // namespace drbc
