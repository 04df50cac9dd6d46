#pragma once

#include <memory>

#include "model/learner.h"
#include "model/model.h"

namespace drbc {

/// All that needs LibTorch: gradients. It is a library of its own, loaded on first use,
/// because loading LibTorch takes longer than ranking most graphs.
struct TorchModule {
  /// Throws an `Error` that says why, if the device cannot train.
  void (*check_device)(Device device);
  std::unique_ptr<Learner> (*make_learner)(const Architecture& architecture,
                                           const LearnerState& state, Device device);
};

/// Throws an `Error` if the library or LibTorch cannot be loaded.
const TorchModule& torch_module();

}  // namespace drbc
