#include "graph/module.h"

#include <ATen/detail/CUDAHooksInterface.h>

#include "graph/error.h"
#include "model/device.h"
#include "model/torch/torch_learner.h"
#include "model/torch_module.h"

namespace drbc {
namespace {

void check_training_device(Device device) {
  require_device(device);
  if (device == Device::cuda && !at::detail::getCUDAHooks().hasCUDA()) {
    throw Error("CUDA is not available for training: this LibTorch was built without it");
  }
}

}  // namespace
}  // namespace drbc

DRBC_MODULE(drbc::TorchModule, torch){drbc::check_training_device, drbc::make_torch_learner};
