#include "model/cuda/network.h"

#include "centrality/cuda/engine.h"
#include "graph/module.h"

namespace drbc {

const CudaNetwork& cuda_network() {
  static const void* const table = load_module("cuda_network", kNeedsCudaBuild);
  return *static_cast<const CudaNetwork*>(table);
}

}  // namespace drbc
