#include "model/predict.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "centrality/exact.h"
#include "centrality/openness.h"
#include "data/generators/generate.h"
#include "infer/metrics.h"
#include "tests/support/devices.h"
#include "tests/support/errors.h"
#include "tests/support/graphs.h"

namespace drbc::testing {
namespace {

Graph generated(std::string_view recipe) {
  Settings settings(recipe, "test");
  return generate(read_recipe(settings), 2027);
}

using Predict = OnEachDevice;

TEST_P(Predict, ThePaperModelRanksThePapersGraphs) {
  const Graph graph = generated(R"({"family": "powerlaw-cluster", "nodes": 5000})");
  const Metrics metrics = measure(predict(load_model("paper"), graph, {}, on_device()).scores,
                                  exact_betweenness(graph));
  EXPECT_GT(metrics.top5, 0.93);
  EXPECT_GT(metrics.kendall_tau_a, 0.88);
}

TEST_P(Predict, TheGuidedModelBeatsItsProbesAndKnowsItsError) {
  const Model model = load_model("guided");
  for (const std::string_view recipe : {
           R"({"family": "communities", "nodes": 4000, "leaves": 0.2})",
           R"({"family": "communities", "nodes": 3000, "direction": "random", "one_way": 0.5})",
           R"({"family": "copying", "nodes": 4000})",
           R"({"family": "mesh-3d", "nodes": 3000, "degree": 4})",
           R"({"family": "road", "nodes": 2500, "lengths": "euclidean"})",
       }) {
    SCOPED_TRACE(recipe);
    const Graph graph = generated(recipe);
    const std::vector<double> truth = exact_betweenness(graph);
    const Estimate guided = predict(model, graph, {.probes = 128}, on_device());
    EXPECT_GT(
        measure(guided.scores, truth).kendall_tau_b,
        measure(sample_betweenness(graph, {.probes = 128}).scores, truth).kendall_tau_b - 0.002);
    const auto covered = std::ranges::count_if(graph.nodes(), [&](Node node) {
      return guided.interval(node).low <= truth[node] && truth[node] <= guided.interval(node).high;
    });
    EXPECT_NEAR(static_cast<double>(covered) / graph.node_count(), 0.9, 0.09);
  }
}

TEST_P(Predict, AgreesWithOneCoreOnAGraphWithHubs) {
  const Graph graph = generated(R"({"family": "powerlaw-cluster", "nodes": 5000})");
  for (const char* name : {"guided", "paper"}) {
    const Model model = load_model(name);
    const Metrics agreement = measure(predict(model, graph, {}, on_device()).scores,
                                      predict(model, graph, {}, {.threads = 1}).scores);
    EXPECT_EQ(agreement.top1, 1) << name;
    EXPECT_GT(agreement.kendall_tau_b, 0.999) << name;
  }
}

DRBC_TEST_ON_EACH_DEVICE(Predict);

TEST(Guided, ConvergesOnTheExactScores) {
  const Model model = load_model("guided");
  const Graph graph = generated(R"({"family": "watts-strogatz", "nodes": 1000})");
  const std::vector<double> truth = exact_betweenness(graph);
  double last_error = std::numeric_limits<double>::infinity();
  for (const std::size_t probes : {8, 128, 700}) {
    const Estimate estimate = predict(model, graph, {.probes = probes});
    double error = 0;
    for (const Node node : graph.nodes()) error += std::abs(estimate.scores[node] - truth[node]);
    EXPECT_LT(error, last_error) << probes;
    last_error = error;
  }
  EXPECT_EQ(predict(model, graph, {.probes = 1000}).scores, truth);
}

TEST(Guided, StaysFiniteAndInRangeOnOddShapes) {
  const Model model = load_model("guided");
  const std::array graphs{Graph(),
                          path(1),
                          star(5),
                          grid(70),
                          diamond_chain(1100, Direction::directed),
                          random_graph({.nodes = 60, .edges = 9000}, 1),
                          sketch("a b 1e-300; b c 1e300; c d 1; d a 1e300; a c 5e-324")};
  for (const Graph& graph : graphs) {
    const Estimate estimate = predict(model, graph, {.probes = 1});
    ASSERT_EQ(estimate.scores.size(), graph.node_count());
    EXPECT_TRUE(std::ranges::all_of(graph.nodes(),
                                    [&](Node node) {
                                      const auto [low, high] = estimate.interval(node);
                                      return 0 <= low && low <= estimate.scores[node] &&
                                             estimate.scores[node] <= high &&
                                             high <= estimate.ceiling;
                                    }))
        << graph.node_count() << " nodes";
  }
}

TEST(Models, GiveTheSameBitsOnAnyThreadCount) {
  const Graph graph = generated(R"({"family": "hyperbolic", "nodes": 6000})");
  for (const char* name : {"guided", "paper"}) {
    const Model model = load_model(name);
    EXPECT_EQ(predict(model, graph, {}, {.threads = 1}).scores,
              predict(model, graph, {}, {.threads = 3}).scores);
  }
}

TEST(Models, RankNodesInsideCliquesLast) {
  const Graph graph = generated(R"({"family": "cliques", "nodes": 2000})");
  const std::vector<double> truth = exact_betweenness(graph);
  const std::vector<double> paper = predict(load_model("paper"), graph).scores;
  const std::vector<double> guided = predict(load_model("guided"), graph, {.probes = 64}).scores;
  const double last = std::ranges::min(paper);
  for (const Node node : graph.nodes()) {
    ASSERT_EQ(openness(graph, node) == 0, truth[node] == 0) << node;
    ASSERT_EQ(paper[node] == last, truth[node] == 0) << node;
    ASSERT_EQ(guided[node] == 0, truth[node] == 0) << node;
  }
}

TEST(Models, ThePapersRefusesWhatItCannotUse) {
  const Model model = load_model("paper");
  EXPECT_TRUE(fails_with("weights", [&] { predict(model, sketch("a b 1; b c 2")); }));
  EXPECT_TRUE(
      fails_with("--undirected", [&] { predict(model, sketch("a b", Direction::directed)); }));
}

}  // namespace
}  // namespace drbc::testing
