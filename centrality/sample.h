#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "centrality/estimate.h"
#include "centrality/probing.h"
#include "graph/context.h"
#include "graph/graph.h"
#include "graph/random.h"

namespace drbc {

struct SamplingOptions {
  /// Sources for each block of the graph. A block with hardly more nodes is solved exactly.
  /// If empty, `default_probes` decides.
  std::optional<std::size_t> probes = {};
  std::uint64_t seed = kDefaultSeed;
};

/// An unbiased estimate of betweenness from the probes alone.
Estimate sample_betweenness(const Graph& graph, const SamplingOptions& options = {},
                            const Context& context = {});

/// Each node's betweenness inside one block, and its spread as in `Estimate`.
struct BlockEstimate {
  Buffer<float> values;
  Buffer<float> spreads;
};

using BlockEstimator = std::function<BlockEstimate(const Block&, const Probes&, const Moments&)>;

/// Solves cut nodes and small blocks exactly, probes the other blocks, and lets `estimator` read
/// the probes.
Estimate estimate_by_blocks(const Graph& graph, const SamplingOptions& options,
                            const BlockEstimator& estimator, const Context& context);

}  // namespace drbc
