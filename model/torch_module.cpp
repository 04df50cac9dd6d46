#include "model/torch_module.h"

#include "graph/module.h"

namespace drbc {

const TorchModule& torch_module() {
  static const void* const table = load_module("torch", "training needs LibTorch");
  return *static_cast<const TorchModule*>(table);
}

}  // namespace drbc
