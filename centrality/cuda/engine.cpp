#include "centrality/cuda/engine.h"

#include "graph/module.h"

namespace drbc {
namespace {

/// A level costs the GPU a fixed time, in which the CPU would cross about this many arcs.
constexpr std::size_t kFewestArcsPerLevel = 1024;

}  // namespace

const CudaEngine& cuda_engine() {
  static const void* const table = load_module("cuda_engine", kNeedsCudaBuild);
  return *static_cast<const CudaEngine*>(table);
}

bool suits_cuda(const Block& block, const Context& context) {
  return context.device == Device::cuda && !block.graph.weighted() &&
         block.graph.arc_count() >= kFewestArcsPerLevel * (1 + block.depths.back());
}

}  // namespace drbc
