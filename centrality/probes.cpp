#include "centrality/probes.h"

#include <algorithm>
#include <limits>

#include "centrality/coverage.h"
#include "centrality/source_order.h"
#include "centrality/sweeper.h"

namespace drbc {
namespace {

/// Each batch costs time in proportion to the block's size, however little it reaches.
constexpr std::size_t kMostExtraProbes = 16;

/// The weight that one of `count` draws stands for, once each heavier node has had a draw of its
/// own.
double weight_per_draw(const Block& block, std::span<const Node> nodes, std::size_t count) {
  double unit = std::numeric_limits<double>::infinity();
  for (std::size_t certain = count;;) {
    std::size_t heavy = 0;
    double light_weight = 0;
    for (const Node node : nodes) {
      heavy += block.weights[node] >= unit;
      light_weight += block.weights[node] >= unit ? 0 : block.weights[node];
    }
    if (heavy == certain || heavy >= count || heavy == nodes.size()) return unit;
    certain = heavy;
    unit = light_weight / static_cast<double>(count - heavy);
  }
}

std::vector<Source> draw_sources(const Block& block, const Adjacency& rows, Buffer<Node> order,
                                 std::size_t count, Random& random) {
  std::erase_if(order, [&](Node node) { return rows.degree(node) == 0; });
  const double unit = weight_per_draw(block, order, count);
  std::vector<Source> sources;
  double passed = 0;
  double stratum = 0;
  double next_draw = unit * random.uniform();
  for (const Node node : order) {
    const double weight = block.weights[node];
    const auto depth = static_cast<float>(block.depths[node]);
    if (weight >= unit) {
      sources.push_back({node, 0, weight, depth});
      continue;
    }
    passed += weight;
    while (next_draw < passed) {
      sources.push_back({node, static_cast<float>(1 - weight / unit), unit, depth});
      next_draw = unit * (++stratum + random.uniform());
    }
  }
  return sources;
}

}  // namespace

std::size_t default_probes(const Block& block) {
  if (block.graph.weighted()) return 768;
  // On a road map or mesh a probe costs more and tells more.
  if (!probes_suit_lanes(block)) return 384;
  return block.graph.node_count() < 16'384 ? 512 : 768;
}

Probes draw_probes(const Block& block, std::size_t count, Random& random) {
  const Graph& graph = block.graph;
  const Buffer<Node> order = order_by_nearness(block);
  Probes probes;
  if (graph.directed()) {
    probes.forward = draw_sources(block, graph.out(), order, (count + 1) / 2, random);
    probes.backward = draw_sources(block, graph.in(), order, (count + 1) / 2, random);
  } else {
    probes.forward = draw_sources(block, graph.out(), order, count, random);
  }
  for (const auto* sources : {&probes.forward, &probes.backward}) {
    for (const Source& source : *sources) probes.scale += source.weight;
  }
  for (auto* sources : {&probes.forward, &probes.backward}) {
    for (Source& source : *sources) source.weight /= probes.scale;
  }
  return probes;
}

std::size_t affordable_probes(const Block& block, std::size_t effort, const Context& context) {
  const Graph& graph = block.graph;
  if (!graph.directed() || effort >= graph.node_count()) return effort;
  const auto searches_per_effort = static_cast<std::size_t>(1 / search_coverage(block, context));
  const std::size_t searches = 2 * effort * std::max<std::size_t>(1, searches_per_effort);
  return searches >= graph.node_count() ? searches : std::min(searches, effort * kMostExtraProbes);
}

}  // namespace drbc
