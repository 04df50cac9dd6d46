#include "data/generators/generate.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "centrality/baselines/components.h"
#include "tests/support/errors.h"

namespace drbc::testing {
namespace {

Graph draw(std::string_view family, std::string_view keys, std::uint64_t seed = 1,
           const Context& context = {}) {
  const std::string text = fmt::format(R"({{"family": "{}", {}}})", family, keys);
  Settings settings(std::string_view(text), "recipe");
  const GraphRecipe recipe = read_recipe(settings);
  settings.reject_unknown_keys();
  return generate(recipe, seed, context);
}

double mean_degree(const Graph& graph) { return 1.0 * graph.arc_count() / graph.node_count(); }

double share_of_degree(const Graph& graph, Node degree) {
  const auto matches = [&](Node node) { return graph.out().degree(node) == degree; };
  return 1.0 * std::ranges::count_if(graph.nodes(), matches) / graph.node_count();
}

bool has_arc(const Graph& graph, Node source, Node target) {
  return std::ranges::binary_search(graph.out().neighbors(source), target);
}

double mean_clustering(const Graph& graph) {
  double sum = 0;
  for (const Node node : graph.nodes()) {
    const std::span<const Node> around = graph.out().neighbors(node);
    for (const Node a : around) {
      for (const Node b : around) {
        if (has_arc(graph, a, b)) sum += 1.0 / (around.size() * (around.size() - 1));
      }
    }
  }
  return sum / graph.node_count();
}

class EveryFamily : public ::testing::TestWithParam<std::string_view> {};

TEST_P(EveryFamily, FollowsItsSeed) {
  const Graph graph = draw(GetParam(), R"("nodes": 700)", 1, {.threads = 1});
  EXPECT_EQ(graph.node_count(), 700);
  EXPECT_GT(mean_degree(graph), 2);
  EXPECT_EQ(graph.out().targets,
            draw(GetParam(), R"("nodes": 700)", 1, {.threads = 3}).out().targets);
  EXPECT_NE(graph.out().targets, draw(GetParam(), R"("nodes": 700)", 2).out().targets);
}

TEST_P(EveryFamily, DrawsOrRefusesAnyArgumentsWithinTheLimits) {
  const Family& family = *std::ranges::find(families(), GetParam(), &Family::name);
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const int nodes = 1 + trial % 25;
    std::string keys = fmt::format(R"("nodes": {}, "direction": "random", "lengths": "{}")", nodes,
                                   family.has_coordinates ? "euclidean" : "whole");
    for (const Parameter& parameter : parameters_of(family)) {
      if (parameter.name == "nodes" || !parameter.replaces.empty() || random.chance(0.5)) continue;
      const auto [low, high] = parameter.limits;
      keys += fmt::format(R"(, "{}": {})", parameter.name, random.chance(0.5) ? low : high);
    }
    try {
      EXPECT_EQ(draw(family.name, keys, trial).node_count(), nodes) << keys;
    } catch (const UsageError& error) {
      EXPECT_NE(std::string_view(error.what()).find("below the number of nodes"),
                std::string::npos);
    }
  }
}

TEST_P(EveryFamily, Stops) {
  EXPECT_THROW(draw(GetParam(), R"("nodes": 700)", 1, {.should_stop = [] { return true; }}),
               Cancelled);
}

INSTANTIATE_TEST_SUITE_P(Generators, EveryFamily, ::testing::ValuesIn(family_names()),
                         [](const auto& info) {
                           std::string name(info.param);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(Generators, ClassicFamiliesHaveTheirKnownShape) {
  EXPECT_EQ(draw("barabasi-albert", R"("nodes": 500, "m": 3)").edge_count(), 3 * 497);
  // The share of nodes of the lowest degree tends to 2 / (m + 2).
  EXPECT_NEAR(share_of_degree(draw("barabasi-albert", R"("m": 3)"), 3), 0.4, 0.02);
  EXPECT_EQ(draw("erdos-renyi", R"("nodes": 30, "p": 1)").edge_count(), 435);
  EXPECT_EQ(draw("erdos-renyi", R"("nodes": 30, "p": 0)").edge_count(), 0);
  EXPECT_NEAR(share_of_degree(draw("erdos-renyi", R"("degree": 2)"), 0), std::exp(-2), 0.015);
  EXPECT_NEAR(mean_clustering(draw("watts-strogatz", R"("nodes": 50, "k": 4, "p": 0)")), 0.5,
              1e-12);
  EXPECT_EQ(draw("watts-strogatz", R"("nodes": 12, "k": 8, "p": 1)").edge_count(), 48);
  const Graph uniform =
      draw("kronecker", R"("nodes": 4096, "degree": 2, "a": 1, "b": 1, "c": 1, "d": 1)");
  EXPECT_NEAR(share_of_degree(uniform, 0), std::exp(-2), 0.015);
  EXPECT_GT(share_of_degree(draw("kronecker", R"("degree": 2)"), 0), 0.5);
}

TEST(Generators, RealisticFamiliesHaveTheirTraits) {
  const Graph hyperbolic =
      draw("hyperbolic", R"("nodes": 2000, "exponent": 3, "temperature": 0.2)");
  EXPECT_NEAR(mean_degree(hyperbolic), 8, 0.4);
  EXPECT_GT(mean_clustering(hyperbolic), 0.6);
  const Graph chung_lu = draw("chung-lu", R"("nodes": 2000, "exponent": 3)");
  EXPECT_NEAR(mean_degree(chung_lu), 8, 0.2);
  EXPECT_GT(mean_clustering(draw("communities", R"("nodes": 2000, "exponent": 3)")),
            3 * mean_clustering(chung_lu));
  EXPECT_GT(mean_clustering(draw("cliques", R"("nodes": 1000)")), 0.5);
  EXPECT_EQ(mean_clustering(draw("bipartite", R"("nodes": 1000, "mixing": 0)")), 0);
  EXPECT_GT(connected_components(draw("components", R"("nodes": 2000)")).sizes.size(), 30);

  const Graph web = draw("copying", R"("nodes": 2000, "twins": 0.7)");
  std::set<std::vector<Node>> neighborhoods;
  for (const Node node : web.nodes()) {
    neighborhoods.emplace(web.out().neighbors(node).begin(), web.out().neighbors(node).end());
  }
  EXPECT_LT(neighborhoods.size(), 1500);
}

TEST(Generators, SpatialFamiliesHaveTheirDegrees) {
  const Graph road = draw("road", R"("nodes": 2000, "degree": 3, "subdivided": 0.5, "leaves": 0)");
  EXPECT_EQ(road.edge_count(), 1500 + 1000);
  EXPECT_EQ(connected_components(road).sizes.size(), 1);
  EXPECT_EQ(draw("grid", R"("nodes": 400, "removed": 0)").edge_count(), 2 * 20 * 19);
  EXPECT_EQ(draw("grid", R"("nodes": 125, "layers": 5, "removed": 0)").edge_count(), 3 * 100);
  EXPECT_EQ(draw("grid", R"("nodes": 400, "removed": 1)").edge_count(), 399);
  EXPECT_NEAR(mean_degree(draw("mesh-2d", R"("nodes": 2000)")), 5.85, 0.15);
  const Graph cells = draw("mesh-3d", R"("nodes": 1000, "degree": 4)");
  EXPECT_GT(share_of_degree(cells, 4), 0.8);
  EXPECT_EQ(mean_clustering(cells), 0);
}

TEST(Generators, AddLeavesAndKeepTheLargestComponent) {
  EXPECT_NEAR(share_of_degree(draw("watts-strogatz", R"("leaves": 0.3)"), 1), 0.28, 0.02);
  const Graph whole = draw("erdos-renyi", R"("degree": 1.5)");
  EXPECT_EQ(draw("erdos-renyi", R"("degree": 1.5, "largest_component": true)").node_count(),
            std::ranges::max(connected_components(whole).sizes));
}

TEST(Generators, OrientEdges) {
  const Graph citations = draw("copying", R"("nodes": 300, "direction": "newer-to-older")");
  ASSERT_TRUE(citations.directed());
  for (const Node node : citations.nodes()) {
    for (const Node cited : citations.out().neighbors(node)) EXPECT_LT(cited, node);
  }
  const Graph streets =
      draw("grid", R"("nodes": 4900, "removed": 0, "direction": "random", "one_way": 0.25)");
  EXPECT_NEAR(streets.arc_count() / (2.0 * 70 * 69), 1.75, 0.02);
}

TEST(Generators, GiveLengths) {
  const auto lengths = [](std::string_view keys) {
    const Graph graph = draw("grid", keys);
    return std::set(graph.out().lengths.begin(), graph.out().lengths.end());
  };
  EXPECT_EQ(lengths(R"("lengths": "whole", "longest": 3)"), std::set({1.0, 2.0, 3.0}));
  EXPECT_EQ(lengths(R"("lengths": "euclidean", "spread": 0)"), std::set({1.0}));
  EXPECT_NEAR(*lengths(R"("lengths": "uniform", "longest": 5)").rbegin(), 5, 0.01);
  const std::set<double> log_normal = lengths(R"("lengths": "log-normal", "spread": 1)");
  const auto below_e = std::distance(log_normal.begin(), log_normal.lower_bound(std::exp(1)));
  EXPECT_NEAR(1.0 * below_e / log_normal.size(), 0.841, 0.015);
}

TEST(Recipes, DrawWholeNumbersFromTheWholeRange) {
  std::set<Node> sizes;
  for (int seed = 0; seed < 40; ++seed) {
    sizes.insert(draw("grid", R"("nodes": [5, 7])", seed).node_count());
  }
  EXPECT_EQ(sizes, std::set<Node>({5, 6, 7}));
}

TEST(Recipes, RefuseWhatCannotBeDrawn) {
  EXPECT_TRUE(fails_with("powerlaw-cluster", [] { draw("powerlaw", R"("nodes": 9)"); }));
  EXPECT_TRUE(fails_with("whole number", [] { draw("barabasi-albert", R"("m": 2.5)"); }));
  EXPECT_TRUE(fails_with("cannot both", [] { draw("erdos-renyi", R"("p": 0.1, "degree": 3)"); }));
  EXPECT_TRUE(fails_with("no coordinates", [] { draw("chung-lu", R"("lengths": "euclidean")"); }));
  EXPECT_TRUE(fails_with("m is 4", [] { draw("powerlaw-cluster", R"("nodes": 4)"); }));
  EXPECT_TRUE(fails_with("limit", [] { draw("erdos-renyi", R"("nodes": 1e6, "p": 0.5)"); }));
}

}  // namespace
}  // namespace drbc::testing
