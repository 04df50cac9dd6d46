#pragma once

#include <memory>

#include "model/learner.h"
#include "model/model.h"

namespace drbc {

/// All that needs LibTorch: gradients and CUDA. It is a library of its own, loaded on first use,
/// because loading LibTorch takes longer than ranking most graphs.
struct TorchModule {
  /// Throws an `Error` that says why, if the device cannot be used.
  void (*check_device)(Device device);
  Matrix (*run)(const Model& model, const NetworkInput& input, Stage stage, Device device);
  std::unique_ptr<Learner> (*make_learner)(const Architecture& architecture,
                                           const LearnerState& state, Device device);
};

/// Throws an `Error` if the library or LibTorch cannot be loaded.
const TorchModule& torch_module();

/// Throws an `Error` that says why, if the device cannot be used. The CPU needs no LibTorch.
inline void require_device(Device device) {
  if (device != Device::cpu) torch_module().check_device(device);
}

}  // namespace drbc
