#pragma once

#include <cstddef>
#include <cstdint>

#include "centrality/estimate.h"
#include "graph/context.h"
#include "graph/graph.h"
#include "graph/random.h"

namespace drbc {

inline constexpr std::size_t kDefaultProbes = 512;

struct SamplingOptions {
  /// Sources for each block of the graph. A block with no more nodes than this is solved exactly.
  std::size_t probes = kDefaultProbes;
  std::uint64_t seed = kDefaultSeed;
};

/// An unbiased estimate of betweenness from the probes alone.
Estimate sample_betweenness(const Graph& graph, const SamplingOptions& options = {},
                            const Context& context = {});

}  // namespace drbc
