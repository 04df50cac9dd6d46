#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>

#include "graph/error.h"

// What all CUDA code shares: errors, memory and launches. Everything runs on the default stream.

namespace drbc::cuda {

inline constexpr unsigned kWarp = 32;
inline constexpr unsigned kWholeWarp = 0xFFFFFFFF;

class OutOfMemory : public Error {
 public:
  OutOfMemory() : Error("the GPU is out of memory; free some, or use --device cpu") {}
};

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or the next launch would be blamed for it.
  if (status == cudaErrorMemoryAllocation) throw OutOfMemory();
  throw Error("CUDA failed: {}", cudaGetErrorString(status));
}

/// One side is the host's memory. Pinning much of it for the copy doubles the speed.
inline void copy_bytes(const void* from, std::size_t bytes, void* to) {
  constexpr std::size_t kFewestToPin = 2 << 20;
  if (bytes == 0) return;
  if (bytes < kFewestToPin) return check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
  // Threads may share a graph, and one must not unpin what another is copying.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  cudaPointerAttributes source{};
  check(cudaPointerGetAttributes(&source, from));
  void* const host = source.type == cudaMemoryTypeDevice ? to : const_cast<void*>(from);
  const bool pinned = cudaHostRegister(host, bytes, cudaHostRegisterDefault) == cudaSuccess;
  if (!pinned) cudaGetLastError();
  const cudaError_t status = cudaMemcpy(to, from, bytes, cudaMemcpyDefault);
  if (pinned) cudaHostUnregister(host);
  check(status);
}

template <class T>
void copy(const T* from, std::size_t count, T* to) {
  copy_bytes(from, count * sizeof(T), to);
}

/// An array in the GPU's memory. A new one is uninitialised.
template <class T>
class Array {
 public:
  Array() = default;
  explicit Array(std::size_t size) : size_(size) {
    T* memory = nullptr;
    check(cudaMalloc(&memory, size * sizeof(T)));
    memory_.reset(memory);
  }
  explicit Array(std::span<const T> values) : Array(values.size()) {
    copy(values.data(), size_, data());
  }

  [[nodiscard]] T* data() const { return memory_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  void zero() { check(cudaMemsetAsync(data(), 0, size_ * sizeof(T))); }
  /// Waits for all earlier launches.
  [[nodiscard]] T front() const {
    T value;
    copy(data(), 1, &value);
    return value;
  }

 private:
  struct Free {
    void operator()(T* memory) const { cudaFree(memory); }
  };

  std::unique_ptr<T, Free> memory_;
  std::size_t size_ = 0;
};

constexpr std::size_t divide_up(std::size_t count, std::size_t size) {
  return (count + size - 1) / size;
}

/// Runs `kernel` on at least `threads` threads, in blocks of `block`.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), std::size_t threads, unsigned block,
            const Arguments&... arguments) {
  if (threads == 0) return;
  kernel<<<divide_up(threads, block), block>>>(arguments...);
  check(cudaGetLastError());
}

inline __device__ std::size_t thread_index() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}
inline __device__ std::size_t warp_index() { return thread_index() / kWarp; }
inline __device__ unsigned lane() { return threadIdx.x % kWarp; }

/// Every thread of the warp gets the sum.
inline __device__ float warp_sum(float value) {
  for (unsigned step = kWarp / 2; step > 0; step /= 2) {
    value += __shfl_xor_sync(kWholeWarp, value, step);
  }
  return value;
}

}  // namespace drbc::cuda
