#pragma once

#include <cstddef>

#include "centrality/sample.h"
#include "model/model.h"

namespace drbc {

inline constexpr std::size_t kProbeFeatures = 32;

/// The guided network estimates the logarithm of betweenness plus this, so that zero has one.
inline constexpr float kScoreOffset = 0.1F;

/// What the probes of one block give the guided network, and the frame for its two outputs:
///
///     log(betweenness + kScoreOffset) = baseline + freedom * output[0]
///     spread = freedom * kTypicalSpread * exp(output[1])
struct Guidance {
  static constexpr float kTypicalSpread = 0.2F;

  NetworkInput input;
  /// The probes' own estimate.
  Buffer<float> baselines;
  /// 1, falling to 0 as the probes come to cover the block. Exactly 0 for a node that is known to
  /// lie on no shortest path.
  Buffer<float> freedoms;
};

Guidance prepare_guidance(const Block& block, const Probes& probes, const Moments& moments,
                          const Architecture& architecture, const Context& context);

BlockEstimate apply_guidance(const Block& block, const Guidance& guidance, const Matrix& outputs,
                             const Context& context);

}  // namespace drbc
