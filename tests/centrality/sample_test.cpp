#include "centrality/sample.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "centrality/exact.h"
#include "graph/builder.h"
#include "tests/support/graphs.h"
#include "tests/support/reference.h"
#include "tests/support/vector_targets.h"

namespace drbc::testing {
namespace {

/// One graph for each search that probes use.
std::vector<Graph> graphs_of_every_kind() {
  std::vector<Graph> graphs;
  graphs.push_back(grid(26));
  for (const Direction direction : {Direction::undirected, Direction::directed}) {
    for (const int longest : {0, 6}) {
      graphs.push_back(random_graph({500, 1100, direction, longest}, 11));
      graphs.push_back(random_streets({640, 2400, direction, longest}, 12));
    }
  }
  return graphs;
}

double relative_error(const std::vector<double>& scores, const std::vector<double>& truth) {
  double error = 0;
  for (std::size_t node = 0; node < truth.size(); ++node) {
    error += std::abs(scores[node] - truth[node]);
  }
  return error / std::reduce(truth.begin(), truth.end());
}

TEST(Sample, ProbingEveryNodeAddsUpToTheExactScores) {
  std::vector<Graph> graphs = graphs_of_every_kind();
  // Searches that end early, and shallow ones with more levels than a byte can number.
  graphs.push_back(random_graph({2000, 1500, Direction::directed}, 13));
  EdgeList comb{.node_count = 400, .direction = Direction::directed};
  for (Node node = 2; node < 400; ++node) {
    comb.edges.insert(comb.edges.end(), {{node - 1, node}, {node, 0}});
  }
  graphs.push_back(build_graph(comb).graph);
  for (const Graph& graph : graphs) {
    const std::vector<double> truth = exact_betweenness(graph);
    on_each_vector_target([&] {
      Decomposition parts = decompose(graph);
      Random random(1);
      for (const Block& block : parts.blocks) {
        const Probes probes = draw_probes(block, 2 * block.graph.node_count(), random);
        const Moments moments = measure_probes(block, probes, {});
        for (const Node place : block.graph.nodes()) {
          parts.separated[block.nodes[place]] += probes.scale * moments[Moment::mean][place];
        }
      }
      // A shallow block's probes round to 16 bits, but to either side.
      EXPECT_TRUE(all_near(parts.separated, truth, 4e-3));
      EXPECT_NEAR(std::reduce(parts.separated.begin(), parts.separated.end()) /
                      std::reduce(truth.begin(), truth.end()),
                  1, 2e-4);
    });
  }
}

TEST(Sample, IsUnbiased) {
  constexpr int kRuns = 100;
  for (const Graph& graph : graphs_of_every_kind()) {
    std::vector<double> mean(graph.node_count(), 0);
    for (std::uint64_t seed = 0; seed < kRuns; ++seed) {
      const Estimate estimate = sample_betweenness(graph, {.probes = 40, .seed = seed});
      for (const Node node : graph.nodes()) mean[node] += estimate.scores[node] / kRuns;
    }
    EXPECT_LT(relative_error(mean, exact_betweenness(graph)), 0.04);
  }
}

TEST(Sample, MoreProbesConvergeOnTheExactScores) {
  for (const Graph& graph : graphs_of_every_kind()) {
    const std::vector<double> truth = exact_betweenness(graph);
    EXPECT_LT(relative_error(sample_betweenness(graph, {.probes = 256}).scores, truth),
              relative_error(sample_betweenness(graph, {.probes = 16}).scores, truth) / 2);
    const Estimate all = sample_betweenness(graph, {.probes = graph.node_count()});
    EXPECT_TRUE(all.is_exact());
    EXPECT_EQ(all.scores, truth);
  }
}

TEST(Sample, GivesTheSameBitsOnAnyThreadCount) {
  for (const Graph& graph : graphs_of_every_kind()) {
    EXPECT_EQ(sample_betweenness(graph, {.probes = 300}, {.threads = 1}).scores,
              sample_betweenness(graph, {.probes = 300}, {.threads = 3}).scores);
  }
}

TEST(Sample, StaysInRangeWithOneProbe) {
  EXPECT_EQ(sample_betweenness(star(5), {.probes = 1}).scores[0], 10);
  const Graph wheel = sketch("a b; a c; a d; a e; a f; b c; c d; d e; e f; f b");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Estimate estimate = sample_betweenness(wheel, {.probes = 1, .seed = seed});
    for (const Node node : wheel.nodes()) {
      EXPECT_LE(estimate.interval(node).low, estimate.scores[node]);
      EXPECT_GE(estimate.interval(node).high, estimate.scores[node]);
      EXPECT_LE(estimate.interval(node).high, 10);
    }
  }
}

TEST(Sample, SurvivesPathCountsThatOverflow) {
  constexpr Node kSide = 620;
  const Estimate estimate = sample_betweenness(grid(kSide), {.probes = 16});
  // Scores add up to the inner nodes of all shortest paths, and a grid's mean distance is known.
  const double pairs = kSide * kSide * (kSide * kSide - 1.0) / 2;
  EXPECT_NEAR(std::reduce(estimate.scores.begin(), estimate.scores.end()) / pairs,
              2.0 * kSide / 3 - 1, 0.1 * kSide);
}

TEST(Sample, CountsMorePathsThanAFloatHolds) {
  // The junctions of a ring of diamonds are no cut nodes.
  for (const Node diamonds : {100, 300, 2200}) {
    EdgeList ring = edges_of(diamond_chain(diamonds));
    ring.edges.push_back({0, 3 * diamonds});
    const Graph graph = build_graph(ring).graph;
    const std::vector<double> scores = sample_betweenness(graph, {.probes = 128}).scores;
    const double pairs = graph.node_count() * (graph.node_count() - 1.0) / 2;
    EXPECT_NEAR(std::reduce(scores.begin(), scores.end()) / pairs, diamonds / 2.0 - 1, 1);
  }
  // So many layers of 40 nodes, each joined to all of the next, are shallow enough for lanes.
  constexpr Node kLayers = 24;
  EdgeList layers{.node_count = 40 * kLayers};
  for (Node node = 40; node < layers.node_count; ++node) {
    for (Node other = 0; other < 40; ++other)
      layers.edges.push_back({node, node / 40 * 40 - 40 + other});
  }
  const Graph graph = build_graph(layers).graph;
  EXPECT_LT(
      relative_error(sample_betweenness(graph, {.probes = 128}).scores, exact_betweenness(graph)),
      0.02);
}

TEST(Sample, KnowsHowFarItCanBeTrusted) {
  const Graph graph = random_graph({.nodes = 3000, .edges = 9000}, 2);
  const std::vector<double> truth = exact_betweenness(graph);
  const Estimate estimate = sample_betweenness(graph);
  const auto covered = std::ranges::count_if(graph.nodes(), [&](Node node) {
    return estimate.interval(node).low <= truth[node] &&
           truth[node] <= estimate.interval(node).high;
  });
  EXPECT_NEAR(static_cast<double>(covered) / 3000, 0.9, 0.07);

  const auto best = [&](const std::vector<double>& scores) {
    std::vector<Node> nodes(graph.nodes().begin(), graph.nodes().end());
    std::ranges::sort(nodes, std::greater{}, [&](Node node) { return scores[node]; });
    nodes.resize(300);
    return nodes;
  };
  const std::vector<Node> top = best(estimate.scores);
  const auto right = std::ranges::count_if(
      best(truth), [&](Node node) { return std::ranges::find(top, node) != top.end(); });
  EXPECT_NEAR(estimate.expected_overlap(top), static_cast<double>(right) / 300, 0.07);
}

}  // namespace
}  // namespace drbc::testing
