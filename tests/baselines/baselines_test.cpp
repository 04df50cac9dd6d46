#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "centrality/baselines/centralities.h"
#include "centrality/baselines/components.h"
#include "centrality/baselines/node2vec.h"
#include "centrality/baselines/statistics.h"
#include "graph/builder.h"
#include "tests/support/graphs.h"

namespace drbc::testing {
namespace {

using Scores = std::vector<double>;
using Table = std::vector<Scores>;
constexpr double kFar = std::numeric_limits<double>::infinity();

void expect_near(const Scores& actual, const Scores& expected, double tolerance) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t node = 0; node < actual.size(); ++node) {
    ASSERT_NEAR(actual[node], expected[node], tolerance) << "node " << node;
  }
}

Table floyd_warshall(const Graph& graph) {
  Table distances(graph.node_count(), Scores(graph.node_count(), kFar));
  for (const Node node : graph.nodes()) {
    distances[node][node] = 0;
    for (const Arc arc : graph.out().arcs(node)) {
      distances[node][graph.out().targets[arc]] = graph.out().length(arc);
    }
  }
  for (const Node via : graph.nodes()) {
    for (Scores& row : distances) {
      for (Node to = 0; to < row.size(); ++to)
        row[to] = std::min(row[to], row[via] + distances[via][to]);
    }
  }
  return distances;
}

class RandomGraphs : public ::testing::TestWithParam<RandomShape> {
 protected:
  const Graph graph = random_graph(GetParam(), 5);
};

TEST_P(RandomGraphs, DistancesMatchFloydWarshall) {
  const Table distances = floyd_warshall(graph);
  Scores closeness;
  Scores all;
  for (const Node to : graph.nodes()) {
    const std::size_t before = all.size();
    for (const Node from : graph.nodes()) {
      if (from != to && distances[from][to] < kFar) all.push_back(distances[from][to]);
    }
    const double count = all.size() - before;
    const double total = std::accumulate(all.begin() + before, all.end(), 0.0);
    closeness.push_back(count == 0 ? 0 : count * count / total / (graph.node_count() - 1));
  }
  expect_near(closeness_centrality(graph, {.threads = 3}), closeness, 1e-12);
  const Statistics statistics = measure_statistics(graph);
  EXPECT_FALSE(statistics.sampled());
  EXPECT_EQ(statistics.diameter, std::ranges::max(all));
  EXPECT_NEAR(statistics.mean_path_length,
              std::accumulate(all.begin(), all.end(), 0.0) / all.size(), 1e-12);
}

TEST_P(RandomGraphs, ClusteringMatchesItsDefinition) {
  const auto arcs = [&](Node a, Node b) {
    return std::ranges::count(graph.out().neighbors(a), b) +
           std::ranges::count(graph.in().neighbors(a), b);
  };
  Scores expected;
  for (const Node node : graph.nodes()) {
    double present = 0;
    double possible = 0;
    for (const Node a : graph.nodes()) {
      for (Node b = 0; b < a && arcs(node, a) > 0; ++b) {
        present += arcs(node, a) * arcs(node, b) * arcs(a, b);
        possible += arcs(node, a) * arcs(node, b) * 2;
      }
    }
    expected.push_back(present == 0 ? 0 : present / possible);
  }
  expect_near(clustering_coefficients(graph, {.threads = 3}), expected, 1e-12);
}

TEST_P(RandomGraphs, EigenvectorMatchesPlainIteration) {
  Scores expected(graph.node_count(), 1);
  for (int step = 0; step < 600; ++step) {
    Scores next = expected;
    for (const auto node : graph.nodes()) {
      for (const Node target : graph.out().neighbors(node)) next[target] += expected[node];
    }
    const double length =
        std::sqrt(std::inner_product(next.begin(), next.end(), next.begin(), 0.0));
    for (const Node node : graph.nodes()) expected[node] = next[node] / length;
  }
  expect_near(eigenvector_centrality(graph), expected, 1e-7);
}

INSTANTIATE_TEST_SUITE_P(Baselines, RandomGraphs,
                         ::testing::Values(RandomShape{90, 100}, RandomShape{70, 600},
                                           RandomShape{150, 200},
                                           RandomShape{90, 220, Direction::directed},
                                           RandomShape{90, 150, Direction::undirected, 5},
                                           RandomShape{40, 500, Direction::directed, 5}));

TEST(Baselines, DegreeCountsBothDirections) {
  EXPECT_EQ(degree_centrality(sketch("a b; b c; c b")), Scores({1, 2, 1}));
  EXPECT_EQ(degree_centrality(sketch("a b; b c; c b", Direction::directed)), Scores({1, 3, 2}));
}

TEST(Baselines, HoldOnALongPath) {
  constexpr Node kNodes = 400;
  Scores closeness;
  Scores sines;
  for (Node node = 0; node < kNodes; ++node) {
    closeness.push_back(2.0 * (kNodes - 1) /
                        (node * (node + 1) + (kNodes - node) * (kNodes - node - 1)));
    sines.push_back(std::sin(std::numbers::pi * (node + 1) / (kNodes + 1)) *
                    std::sqrt(2.0 / (kNodes + 1)));
  }
  expect_near(closeness_centrality(path(kNodes)), closeness, 1e-15);
  expect_near(eigenvector_centrality(path(kNodes)), sines, 1e-8);
}

TEST(Baselines, HoldWithoutEdges) {
  for (const Node nodes : {0, 1, 4}) {
    const Graph graph = build_graph({.node_count = nodes}).graph;
    EXPECT_EQ(closeness_centrality(graph), Scores(nodes, 0));
    EXPECT_EQ(clustering_coefficients(graph), Scores(nodes, 0));
    EXPECT_EQ(eigenvector_centrality(graph), Scores(nodes, 1 / std::sqrt(nodes)));
    EXPECT_EQ(measure_statistics(graph).components, nodes);
    EXPECT_EQ(node2vec(graph).size(), nodes * kNode2VecDimensions);
  }
}

TEST(Eigenvector, IgnoresTheThreadCountAndSaysWhenItCannotSettle) {
  const Graph graph = random_graph({20'000, 60'000}, 1);
  EXPECT_EQ(eigenvector_centrality(graph, {.threads = 1}),
            eigenvector_centrality(graph, {.threads = 3}));
  int notes = 0;
  const Scores scores = eigenvector_centrality(sketch("a b; b c", Direction::directed),
                                               {.on_note = [&](std::string_view) { ++notes; }});
  EXPECT_EQ(notes, 1);
  EXPECT_TRUE(std::ranges::is_sorted(scores));
}

TEST(Statistics, DescribeAKnownGraph) {
  const Statistics statistics = measure_statistics(sketch("a b; b c; c a; c d; e f"));
  EXPECT_EQ(statistics.degree_counts, (std::map<Node, Node>{{1, 3}, {2, 2}, {3, 1}}));
  EXPECT_EQ(statistics.components, 2);
  EXPECT_EQ(statistics.largest_component, 4);
  EXPECT_DOUBLE_EQ(statistics.transitivity, 0.6);
  EXPECT_DOUBLE_EQ(statistics.mean_clustering, (2 + 1.0 / 3) / 6);
  EXPECT_EQ(largest_component(sketch("a b; d c; e c", Direction::directed)).in().degree(0), 2);
}

TEST(Statistics, SampleCloseToTheTruth) {
  const Statistics statistics = measure_statistics(grid(40), {.sources = 100});
  EXPECT_TRUE(statistics.sampled());
  EXPECT_NEAR(statistics.mean_path_length, 80.0 / 3, 1.5);
  EXPECT_EQ(statistics.diameter, 78);
}

TEST(Node2Vec, WalksFollowTheBias) {
  // Having gone from a to b, a walk may step back to a, aside to c or away to d.
  const Graph graph = sketch("a b; a c; b c; b d");
  for (const auto& [p, q] : {std::pair(0.5, 4.0), std::pair(4.0, 0.5)}) {
    Random random(1);
    Scores shares(4);
    for (int trial = 0; trial < 20'000; ++trial) {
      const std::vector<Node> walk = node2vec_walk(graph, 0, {.p = p, .q = q, .length = 3}, random);
      if (walk[1] == 1) shares[walk[2]] += 3.25 / 10'000;
    }
    expect_near(shares, {1 / p, 0, 1, 1 / q}, 0.07);
  }
}

TEST(Node2Vec, PutsCloseNodesClose) {
  const Buffer<float> rows = node2vec(grid(16), {}, {.threads = 3});
  const auto gap = [&](Node a, Node b) {
    double sum = 0;
    for (std::size_t at = 0; at < kNode2VecDimensions; ++at) {
      sum += std::pow(rows[a * kNode2VecDimensions + at] - rows[b * kNode2VecDimensions + at], 2);
    }
    return sum;
  };
  for (Node node = 0; node < 128; ++node) EXPECT_LT(gap(node, node + 16), gap(node, node + 128));
  EXPECT_EQ(rows, node2vec(grid(16), {}, {.threads = 1}));
  EXPECT_NE(rows, node2vec(grid(16), {.seed = 2}));
}

}  // namespace
}  // namespace drbc::testing
