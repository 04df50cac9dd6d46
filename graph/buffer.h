#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace drbc {

void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit(false) BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_buffer(memory, count * sizeof(T)); }

  template <class U>
  void construct(U* element) {
    ::new (static_cast<void*>(element)) U;
  }

  bool operator==(const BufferAllocator&) const = default;
};

/// A vector for arrays that grow with the graph. Large ones lie on huge pages, which spares random
/// access most TLB misses. `Buffer<T>(n)` and `resize(n)` leave numbers uninitialised.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

/// Grows a buffer that is written past its logical end, without ever shrinking it.
template <class T>
void ensure_size(Buffer<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(std::max(size, buffer.size() + buffer.size() / 2));
}

}  // namespace drbc
