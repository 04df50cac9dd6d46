#include <gtest/gtest.h>

#include <algorithm>

#include "centrality/cuda/engine.h"
#include "centrality/exact.h"
#include "centrality/probing.h"
#include "centrality/source_order.h"
#include "graph/builder.h"
#include "tests/support/devices.h"
#include "tests/support/errors.h"
#include "tests/support/graphs.h"
#include "tests/support/reference.h"

namespace drbc::testing {
namespace {

/// Wide enough for the GPU to take it. It has hubs of several sizes, leaves, and small blocks.
Graph with_hubs(Direction direction) {
  constexpr Node kNodes = 1100;
  EdgeList list = edges_of(random_graph({kNodes, 9000, direction}, 1));
  Random random(2);
  for (const Node degree : {130, 260, 700}) {
    const auto hub = static_cast<Node>(random.below(kNodes));
    for (Node arc = 0; arc < degree; ++arc) {
      list.edges.push_back({hub, static_cast<Node>(random.below(kNodes))});
      list.edges.push_back({static_cast<Node>(random.below(kNodes)), hub});
    }
  }
  for (Node node = 0; node < 40; ++node) {
    const Node first = list.node_count;
    list.node_count += 3;
    list.edges.insert(list.edges.end(),
                      {{node, first}, {first, first + 1}, {first + 1, first + 2}});
    if (node % 2 == 0) list.edges.push_back({first + 2, node});
  }
  return build_graph(list).graph;
}

/// Layers of 33 nodes, each linked to all of the next: the paths to layer k number 33^(k-1).
constexpr Node kLayerSize = 33;
Graph layered(Node layers) {
  EdgeList list{.node_count = layers * kLayerSize, .direction = Direction::directed};
  for (Node from = 0; from + kLayerSize < list.node_count; ++from) {
    const Node next = (from / kLayerSize + 1) * kLayerSize;
    for (Node to = next; to < next + kLayerSize; ++to) list.edges.push_back({from, to});
  }
  return build_graph(list).graph;
}

Block largest_block(const Graph& graph) {
  Block block = std::move(decompose(graph).blocks.front());
  EXPECT_TRUE(suits_cuda(block, {.device = Device::cuda}));
  return block;
}

using Engine = OnEachDevice;

TEST_P(Engine, ExactScoresMatchTheReferenceOnHubsAndDirections) {
  for (const Direction direction : {Direction::undirected, Direction::directed}) {
    const Graph graph = with_hubs(direction);
    largest_block(graph);
    EXPECT_TRUE(all_near(exact_betweenness(graph, on_device()), boost_betweenness(graph), 1e-10));
  }
}

TEST_P(Engine, ExactScoresSurvivePathCountsThatOverflow) {
  constexpr Node kLayers = 200;
  const Graph graph = layered(kLayers);
  largest_block(graph);
  std::vector<double> expected;
  for (const Node node : graph.nodes()) {
    const Node layer = node / kLayerSize;
    expected.push_back(kLayerSize * layer * (kLayers - 1 - layer));
  }
  EXPECT_TRUE(all_near(exact_betweenness(graph, on_device()), expected, 1e-10));
}

TEST_P(Engine, ExactScoresHaveTheSameBitsHoweverTheWorkIsSplit) {
  const Graph graph = with_hubs(Direction::undirected);
  const Decomposition parts = decompose(graph);
  const ExactJob job(parts.blocks);
  std::vector<FixedSum> at_once(graph.node_count());
  std::vector<FixedSum> in_parts(graph.node_count());
  job.run(0, job.batch_count(), at_once, on_device());
  job.run(11, job.batch_count(), in_parts, on_device());
  job.run(0, 11, in_parts, on_device());
  EXPECT_TRUE(std::ranges::equal(at_once, in_parts, {}, &FixedSum::value, &FixedSum::value));
}

TEST_P(Engine, ProbesMatchSingleSearchesAndRepeatThemselves) {
  // The CPU rounds each probe to 16 bits a few times.
  const double tolerance = GetParam() == Device::cpu ? 2e-2 : 1e-3;
  // The last graph's path counts overflow a float for some sources.
  for (const Graph& graph :
       {with_hubs(Direction::undirected), with_hubs(Direction::directed), layered(30)}) {
    const Block block = largest_block(graph);
    Random random(3);
    const Probes probes = draw_probes(block, 300, random);
    Moments expected(block.graph.node_count());
    for (const auto side : {&Probes::forward, &Probes::backward}) {
      for (const Source& source : probes.*side) {
        Probes alone;
        alone.*side = {source};
        Moments part = measure_probes(block, alone, {.threads = 1});
        expected.absorb(part);
      }
    }
    Moments moments = measure_probes(block, probes, on_device());
    EXPECT_TRUE(all_near(std::vector<double>(moments.sums().begin(), moments.sums().end()),
                         {expected.sums().begin(), expected.sums().end()}, tolerance));
    EXPECT_TRUE(
        std::ranges::equal(measure_probes(block, probes, on_device()).sums(), moments.sums()));
  }
}

DRBC_TEST_ON_EACH_DEVICE(Engine);

using GpuMemory = OnEachDevice;

TEST_P(GpuMemory, BatchesShrinkToFitAndThenRunOutClearly) {
  const Graph graph = with_hubs(Direction::undirected);
  const Block block = largest_block(graph);
  std::vector<Source> sources;
  for (const Node node : order_by_nearness(block)) sources.push_back({.node = node});
  const auto run_in = [&](std::size_t bytes_per_node) {
    std::vector<FixedSum> totals(graph.node_count());
    cuda_engine().add_dependencies(
        {block, block.graph.out(), sources, bytes_per_node * graph.node_count()}, totals, {});
    std::vector<double> values;
    std::ranges::transform(totals, std::back_inserter(values), &FixedSum::value);
    return values;
  };
  // The widest rows alone take 2,048 bytes a node, and the narrowest 256.
  EXPECT_EQ(run_in(1500), run_in(100'000));
  EXPECT_TRUE(fails_with("the GPU is out of memory", [&] { run_in(200); }));
}

INSTANTIATE_TEST_SUITE_P(, GpuMemory, ::testing::Values(Device::cuda), device_name);

}  // namespace
}  // namespace drbc::testing
