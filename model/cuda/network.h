#pragma once

#include "model/model.h"

namespace drbc {

/// The kernels that training needs on a device. Each is as in `kernels.h`.
struct TrainingKernels {
  decltype(&kernels::aggregate) aggregate;
  decltype(&kernels::gru) gru;
  decltype(&kernels::gru_backward) gru_backward;
  decltype(&kernels::normalize) normalize;
  decltype(&kernels::normalize_backward) normalize_backward;
};

/// The network on the GPU. Like inference on the CPU, it needs no LibTorch.
struct CudaNetwork {
  Matrix (*run)(const Model& model, const NetworkInput& input, Stage stage);
  /// These take the GPU's addresses, and run on the default stream.
  TrainingKernels kernels;
};

/// Throws an `Error` if the build has no CUDA.
const CudaNetwork& cuda_network();

}  // namespace drbc
