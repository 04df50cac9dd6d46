#include "centrality/sample.h"

#include <algorithm>
#include <cmath>

#include "centrality/exact.h"
#include "graph/error.h"

namespace drbc {
namespace {

/// The spread of a node that no probe passed through.
constexpr float kUnseenSpread = 1;

BlockEstimate read_probes_directly(const Block& block, const Probes& probes,
                                   const Moments& moments) {
  const Node size = block.graph.node_count();
  BlockEstimate estimate{Buffer<float>(size), Buffer<float>(size)};
  for (Node node = 0; node < size; ++node) {
    const float mean = moments[Moment::mean][node];
    estimate.values[node] = static_cast<float>(probes.scale * mean);
    estimate.spreads[node] =
        mean > 0 ? std::sqrt(moments[Moment::variance][node]) / mean : kUnseenSpread;
  }
  return estimate;
}

void add_block(const Block& block, const BlockEstimate& part, Estimate& estimate) {
  for (const Node place : block.graph.nodes()) {
    const Node node = block.nodes[place];
    // A cut node of two sampled blocks takes the spread of its larger part.
    if (part.values[place] >= estimate.scores[node] - estimate.known[node]) {
      estimate.spreads[node] = part.spreads[place];
    }
    estimate.scores[node] = std::min(estimate.scores[node] + part.values[place], estimate.ceiling);
  }
}

}  // namespace

Estimate estimate_by_blocks(const Graph& graph, const SamplingOptions& options,
                            const BlockEstimator& estimator, const Context& context) {
  if (options.probes == 0) throw UsageError("there must be at least one probe");
  Decomposition parts = decompose(graph, context);
  std::vector<Block> solved;
  std::vector<std::pair<Block, std::size_t>> sampled;
  for (Block& block : parts.blocks) {
    const std::size_t effort = options.probes.value_or(default_probes(block));
    const std::size_t count = affordable_probes(block, effort, context);
    if (static_cast<double>(count) >= kMostProbed * block.graph.node_count()) {
      solved.push_back(std::move(block));
    } else {
      sampled.emplace_back(std::move(block), count);
    }
  }
  add_exact_betweenness(solved, parts.separated, context);

  Estimate estimate{.scores = parts.separated,
                    .known = std::move(parts.separated),
                    .spreads = std::vector<float>(graph.node_count(), 0),
                    .ceiling = graph.pairs_of_others()};
  Random random(options.seed);
  for (const auto& [block, count] : sampled) {
    const Probes probes = draw_probes(block, count, random);
    add_block(block, estimator(block, probes, measure_probes(block, probes, context)), estimate);
    // The rule of three: what no draw met is rarer than 3 in `count`, nineteen times in twenty.
    estimate.resolution = std::max(estimate.resolution, 3 * probes.scale / probes.size());
  }
  return estimate;
}

Estimate sample_betweenness(const Graph& graph, const SamplingOptions& options,
                            const Context& context) {
  return estimate_by_blocks(graph, options, read_probes_directly, context);
}

}  // namespace drbc
