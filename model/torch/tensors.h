#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/from_blob.h>

#include <cstdint>
#include <span>
#include <vector>

#include "graph/context.h"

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
