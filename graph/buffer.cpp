#include "graph/buffer.h"

#include <sys/mman.h>

namespace drbc {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kPage = std::size_t{4} << 10;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

constexpr std::size_t alignment_for(std::size_t bytes) {
  if (bytes >= kHugePage / 4) return kHugePage;
  return bytes >= kPage ? kCacheLine : alignof(std::max_align_t);
}

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  const std::size_t alignment = alignment_for(bytes);
  const std::size_t padded = (bytes + alignment - 1) / alignment * alignment;
  void* memory = ::operator new(padded, std::align_val_t{alignment});
  if (alignment == kHugePage) madvise(memory, padded, MADV_HUGEPAGE);
  return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
  ::operator delete(memory, std::align_val_t{alignment_for(bytes)});
}

}  // namespace drbc
