#include "graph/builder.h"

#include <gtest/gtest.h>

#include <limits>
#include <map>

#include "graph/random.h"
#include "tests/support/errors.h"

namespace drbc::testing {
namespace {

using ArcLengths = std::map<std::pair<Node, Node>, double>;

ArcLengths arcs_of(const Adjacency& rows, bool reversed) {
  ArcLengths arcs;
  for (Node node = 0; node < rows.node_count(); ++node) {
    EXPECT_TRUE(std::ranges::is_sorted(rows.neighbors(node)));
    for (const Arc arc : rows.arcs(node)) {
      const Node target = rows.targets[arc];
      arcs[reversed ? std::pair(target, node) : std::pair(node, target)] = rows.length(arc);
    }
  }
  EXPECT_EQ(arcs.size(), rows.targets.size());
  return arcs;
}

TEST(Builder, CountsLoopsAndDuplicates) {
  const BuiltGraph built =
      build_graph({.node_count = 4, .edges = {{0, 1}, {1, 0}, {1, 1}, {1, 2}}});
  EXPECT_EQ(built.graph.node_count(), 4);
  EXPECT_EQ(built.graph.edge_count(), 2);
  EXPECT_EQ(built.loops_dropped, 1);
  EXPECT_EQ(built.duplicates_merged, 1);
}

TEST(Builder, AcceptsAnEmptyList) { EXPECT_EQ(build_graph({}).graph.node_count(), 0); }

void expect_random_list_built(Node nodes, int edges, Direction direction) {
  Random random(nodes, edges);
  EdgeList list{.node_count = nodes, .direction = direction};
  ArcLengths expected;
  for (int edge = 0; edge < edges; ++edge) {
    const auto source = static_cast<Node>(random.below(nodes));
    const auto target = static_cast<Node>(random.below(nodes));
    const double length = random.uniform(1, 2);
    list.edges.push_back({source, target});
    list.lengths.push_back(length);
    if (source == target) continue;
    double& shortest = expected.try_emplace({source, target}, length).first->second;
    shortest = std::min(shortest, length);
    if (direction == Direction::undirected) expected[{target, source}] = shortest;
  }
  const Graph graph = build_graph(list, {.threads = 3}).graph;
  EXPECT_EQ(arcs_of(graph.out(), false), expected);
  EXPECT_EQ(arcs_of(graph.in(), true), expected);
  EXPECT_EQ(arcs_of(build_graph(edges_of(graph)).graph.out(), false), expected);
  list.lengths.clear();
  EXPECT_EQ(build_graph(list).graph.out().targets, graph.out().targets);
}

TEST(Builder, KeepsTheShortestOfRandomParallelEdges) {
  for (const Direction direction : {Direction::undirected, Direction::directed}) {
    expect_random_list_built(120, 140'000, direction);
    // Small lists have empty rows, and often just one row that is out of order.
    for (Node nodes = 1; nodes < 16; ++nodes) {
      for (int edges = 1; edges < 16; ++edges) expect_random_list_built(nodes, edges, direction);
    }
  }
}

TEST(Builder, RefusesImpossibleInput) {
  EXPECT_TRUE(fails_with("limit", [] { build_graph({.node_count = kMaxNodes + 1}); }));
  EXPECT_TRUE(fails_with("0 2", [] { build_graph({.node_count = 2, .edges = {{0, 2}}}); }));
  using Limits = std::numeric_limits<double>;
  for (const double length : {0.0, -1.0, Limits::infinity(), Limits::quiet_NaN()}) {
    EXPECT_TRUE(fails_with("positive and finite", [&] {
      build_graph({.node_count = 2, .edges = {{0, 1}}, .lengths = {length}});
    }));
  }
}

}  // namespace
}  // namespace drbc::testing
