#include <ATen/detail/CUDAHooksInterface.h>

#include "model/torch/errors.h"
#include "model/torch/operations.h"
#include "model/torch/tensors.h"
#include "model/torch/torch_learner.h"
#include "model/torch_module.h"

namespace drbc {
namespace {

void check_device(Device device) {
  if (device == Device::cuda && !at::detail::getCUDAHooks().hasCUDA()) {
    throw Error("CUDA is not available: there is no GPU, or this LibTorch was built without CUDA");
  }
}

Matrix run(const Model& model, const NetworkInput& input, Stage stage, Device device) {
  check_device(device);
  return translate_errors([&] {
    const GraphBatch batch(std::array{&input}, torch_device(device));
    TorchOperations operations(model.layout(), borrow(model.parameters()).to(torch_device(device)),
                               batch);
    const at::Tensor rows =
        forward(operations, model.architecture(), model.layout(), batch.features, stage);
    Matrix result(rows.size(0), rows.size(1));
    copy_out(rows, result.values);
    return result;
  });
}

}  // namespace
}  // namespace drbc

extern "C" [[gnu::visibility("default")]] const drbc::TorchModule drbc_torch_module{
    drbc::check_device, drbc::run, drbc::make_torch_learner};
