#include "centrality/exact.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "centrality/sweeper.h"
#include "graph/builder.h"
#include "graph/error.h"
#include "graph/random.h"
#include "tests/support/graphs.h"
#include "tests/support/reference.h"
#include "tests/support/vector_targets.h"

namespace drbc::testing {
namespace {

::testing::AssertionResult scores_are(const Graph& graph, const std::vector<double>& expected) {
  return all_near(exact_betweenness(graph), expected);
}

Graph with_lengths_times(const Graph& graph, double factor) {
  EdgeList list = edges_of(graph);
  for (double& length : list.lengths) length *= factor;
  return build_graph(list).graph;
}

TEST(Exact, MatchesBoostOnRandomGraphsOfEveryKind) {
  Random random(1);
  for (int trial = 0; trial < 160; ++trial) {
    const auto nodes = static_cast<Node>(2 + random.below(110));
    const Graph graph =
        random_graph({.nodes = nodes,
                      .edges = static_cast<Node>(nodes * random.uniform(0.5, 1 + trial % 5)),
                      .direction = trial % 2 == 0 ? Direction::undirected : Direction::directed,
                      .longest = trial % 3 == 0 ? 4 : 0},
                     random());
    const std::vector<double> expected = boost_betweenness(graph);
    on_each_vector_target([&] { EXPECT_TRUE(scores_are(graph, expected)) << "trial " << trial; });
  }
}

TEST(Exact, MatchesBoostOnStreetsOfEveryKind) {
  Random random(2);
  for (int trial = 0; trial < 24; ++trial) {
    const bool directed = trial % 2 == 1;
    const auto nodes = static_cast<Node>(560 + random.below(100));
    const Graph graph =
        random_streets({.nodes = nodes,
                        .edges = nodes * (directed ? 4 : 3),
                        .direction = directed ? Direction::directed : Direction::undirected,
                        .longest = trial % 4 < 2 ? 0 : 1 + trial},
                       random());
    ASSERT_TRUE(build_hierarchy(decompose(graph).blocks.front(), nodes, {})) << "trial " << trial;
    const std::vector<double> expected = boost_betweenness(graph);
    on_each_vector_target([&] { EXPECT_TRUE(scores_are(graph, expected)) << "trial " << trial; });
    if (graph.weighted()) {
      EXPECT_TRUE(scores_are(with_lengths_times(graph, 0.1), expected)) << "trial " << trial;
    }
  }
}

TEST(Exact, AHierarchyAgreesWithPlainSearchesOnLengthsOfEverySize) {
  Random random(3);
  for (const double spread : {1.0, 6.0, 14.0, 40.0}) {
    EdgeList list = edges_of(random_streets({.nodes = 600, .edges = 1800, .longest = 1}, random()));
    for (double& length : list.lengths) length = std::exp(random.uniform(0, spread));
    const Decomposition parts = decompose(build_graph(list).graph);
    const Block& block = parts.blocks.front();
    const auto hierarchy = build_hierarchy(block, 600, {});
    // Past some spread, rounding would hide the shortest edges.
    ASSERT_EQ(hierarchy.has_value(), spread < 40);
    std::vector<Source> sources;
    for (Node node = 0; node < block.graph.node_count(); node += 20) sources.push_back({node});
    const auto totals_with = [&](const Hierarchy* used) {
      std::vector<FixedSum> totals(list.node_count);
      make_sweeper()->add_dependencies({block, used, Heading::along_arcs, sources}, totals, {});
      std::vector<double> values;
      std::ranges::transform(totals, std::back_inserter(values), &FixedSum::value);
      return values;
    };
    EXPECT_TRUE(all_near(totals_with(hierarchy ? &*hierarchy : nullptr), totals_with(nullptr)));
  }
}

TEST(Exact, BuildsNoHierarchyWhereItCannotPay) {
  const auto has_hierarchy = [](const Graph& graph, std::size_t searches) {
    return build_hierarchy(decompose(graph).blocks.front(), searches, {}).has_value();
  };
  EXPECT_FALSE(has_hierarchy(random_graph({.nodes = 2000, .edges = 8000}, 1), 2000));
  EXPECT_FALSE(has_hierarchy(grid(100), 10'000));
  EXPECT_FALSE(has_hierarchy(random_streets({.nodes = 900, .edges = 2700}, 1), 8));
  EXPECT_TRUE(has_hierarchy(diamond_chain(300, Direction::directed), 900));
  // Each search of a zigzag ends after one arc.
  EdgeList zigzag{.node_count = 901, .direction = Direction::directed};
  for (Node node = 1; node < 900; node += 2) {
    zigzag.edges.insert(zigzag.edges.end(), {{node, node - 1}, {node, node + 1}});
  }
  EXPECT_FALSE(has_hierarchy(build_graph(zigzag).graph, 900));
}

TEST(Exact, SolvesSmallShapes) {
  EXPECT_TRUE(scores_are(Graph(), {}));
  EXPECT_TRUE(scores_are(path(1), {0}));
  EXPECT_TRUE(scores_are(path(2), {0, 0}));
  EXPECT_TRUE(scores_are(sketch("a b; b b; b c; c c"), {0, 1, 0}));
  EXPECT_TRUE(scores_are(sketch("a b; b a; b c; c d; d a"), {0.5, 0.5, 0.5, 0.5}));
  EXPECT_TRUE(scores_are(sketch("a b; b c; c d; d a", Direction::directed), {3, 3, 3, 3}));
  EXPECT_TRUE(scores_are(sketch("a b; b c; d e; e f; f g; h h"), {0, 1, 0, 0, 2, 2, 0, 0}));
  EXPECT_TRUE(scores_are(sketch("a b; b c; a c; c g; g d; d e; e f; d f"), {0, 0, 8, 8, 0, 0, 9}));
}

TEST(Exact, SolvesLongAndWideTrees) {
  const std::vector<double> scores = exact_betweenness(path(1001));
  for (int node = 0; node <= 1000; ++node) EXPECT_EQ(scores[node], node * (1000 - node));
  EXPECT_EQ(exact_betweenness(star(70'000))[0], 2'449'965'000.0);
}

TEST(Exact, CountsMorePathsThanAnIntegerHolds) {
  const std::vector<double> scores = exact_betweenness(grid(40));
  EXPECT_NEAR(std::ranges::max(scores), 45701.7302206, 1e-7);
  EXPECT_NEAR(scores[0], 7.4558040, 1e-7);
  EXPECT_NEAR(std::reduce(scores.begin(), scores.end()), 32'832'800, 1e-5);
}

TEST(Exact, CountsMorePathsThanADoubleHolds) {
  constexpr int kDiamonds = 1100;
  const std::vector<double> undirected = exact_betweenness(diamond_chain(kDiamonds));
  // A directed chain is not split at its junctions, so its counts do reach 2^1100.
  const std::vector<double> directed =
      exact_betweenness(diamond_chain(kDiamonds, Direction::directed));
  for (int junction = 1; junction < kDiamonds; ++junction) {
    const double crossing = 9.0 * junction * (kDiamonds - junction);
    EXPECT_NEAR(undirected[3 * junction], crossing + 1, 1e-6);
    EXPECT_NEAR(directed[3 * junction], crossing, 1e-6);
  }
}

TEST(Exact, FollowsTheShortestLengths) {
  EXPECT_TRUE(scores_are(sketch("a c 5; a b 1; b c 1; c d 1"), {0, 2, 2, 0}));
  EXPECT_TRUE(scores_are(sketch("a c 9; a c 1; a b 2; b c 2"), {0, 0, 0}));
  EXPECT_TRUE(scores_are(sketch("a b 1; a c 1; b c 1e-13"), {0, 0, 0}));
  EXPECT_TRUE(scores_are(sketch("a b 1; b c 1e-30; c d 1; d a 7"), {0, 2, 2, 0}));
}

TEST(Exact, EqualRoutesStayEqualAtAnyScale) {
  const Graph square = sketch("a b 0.1; b d 0.2; a c 0.15; c d 0.15");
  const Graph whole = random_graph({.nodes = 80, .edges = 200, .longest = 5}, 3);
  for (const double factor : {1.0, 0.1, 1.0 / 3, 1e-300, 3e307}) {
    EXPECT_TRUE(scores_are(with_lengths_times(square, factor), {1, 0.5, 0.5, 0}));
    EXPECT_TRUE(scores_are(with_lengths_times(whole, factor), boost_betweenness(whole)));
  }
}

TEST(Exact, GivesTheSameBitsHoweverTheWorkIsSplit) {
  const Graph graph = random_graph({.nodes = 900, .edges = 2000}, 5);
  EXPECT_EQ(exact_betweenness(graph, {.threads = 1}), exact_betweenness(graph, {.threads = 5}));

  const Decomposition parts = decompose(graph);
  const ExactJob job(parts.blocks);
  std::vector<FixedSum> at_once(graph.node_count());
  std::vector<FixedSum> in_parts(graph.node_count());
  job.run(0, job.batch_count(), at_once, {});
  job.run(7, job.batch_count(), in_parts, {});
  job.run(0, 7, in_parts, {});
  EXPECT_TRUE(std::ranges::equal(at_once, in_parts, {}, &FixedSum::value, &FixedSum::value));
}

TEST(Exact, StopsWhenAsked) {
  const Context context{.should_stop = [] { return true; }};
  EXPECT_THROW(exact_betweenness(grid(30), context), Cancelled);
}

}  // namespace
}  // namespace drbc::testing
