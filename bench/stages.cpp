// Times the stages that the program does not report apart. Prints JSON.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "bench/stopwatch.h"
#include "bench/traffic.h"
#include "centrality/exact.h"
#include "data/formats/read_graph.h"
#include "graph/error.h"
#include "model/features.h"
#include "model/guidance.h"

namespace drbc {
namespace {

/// The whole job's time on each device, from a stretch of its batches. A shorter stretch's time is
/// taken off, and with it the cost of starting.
void time_exact(const Graph& graph, const Context& context) {
  const Decomposition parts = decompose(graph);
  const ExactJob job(parts.blocks);
  const std::size_t middle = job.batch_count() / 2;
  const std::size_t unit = std::min<std::size_t>(available_cores(), middle / 5);
  const auto sample = [&](Device device) {
    std::vector<FixedSum> totals(graph.node_count());
    const auto time = [&](std::size_t count) {
      return seconds([&] { job.run(middle, middle + count, totals, {.device = device}); });
    };
    time(1);
    const double whole = (time(5 * unit) - time(unit)) / (4 * unit) * job.batch_count();
    return std::pair(whole, totals);
  };
  const auto [cpu, expected] = sample(Device::cpu);
  const auto [cuda, totals] = sample(context.device);
  double difference = 0;
  for (const Node node : graph.nodes()) {
    const double truth = expected[node].value();
    difference =
        std::max(difference, std::abs(totals[node].value() - truth) / std::max(1.0, truth));
  }
  fmt::println(R"({{"cpu": {}, "cuda": {}, "difference": {}}})", cpu, cuda, difference);
}

/// From the input in the host's memory to the outputs there.
void time_paper(const Graph& graph, const Context& context) {
  const Model model = load_model("paper");
  const NetworkInput input = ranking_input(graph, model.architecture(), {});
  double best = INFINITY;
  for (int run = 0; run < 10; ++run) {
    best =
        std::min(best, seconds([&] { std::ignore = model.run(input, Stage::outputs, context); }));
  }
  fmt::println(R"({{"network": {}}})", best);
}

/// Each stage on the largest block, at its fastest. On the CPU, also what bounds the probes.
void time_guided(const Graph& graph, const Context& context) {
  const Model model = load_model("guided");
  std::map<std::string, double> figures;
  const auto time = [&](const std::string& stage, const auto& action) {
    double& best = figures.try_emplace(stage, INFINITY).first->second;
    best = std::min(best, seconds(action));
  };
  Decomposition parts;
  Probes probes;
  for (int run = 0; run < 3; ++run) {
    time("blocks", [&] { parts = decompose(graph, context); });
    const Block& block = parts.blocks.front();
    Random random(kDefaultSeed);
    probes = draw_probes(block, default_probes(block), random);
    Moments moments;
    Guidance guidance;
    time("hierarchy", [&] { build_hierarchy(block, probes.size(), context); });
    time("probes", [&] { moments = measure_probes(block, probes, context); });
    time("features", [&] {
      guidance = prepare_guidance(block, probes, moments, model.architecture(), context);
    });
    time("network", [&] { std::ignore = model.run(guidance.input, Stage::outputs, context); });
  }
  figures["probes"] -= figures["hierarchy"];
  if (context.device == Device::cpu) {
    figures["bytes"] = probe_traffic(parts.blocks.front(), probes, context);
    figures["bandwidth"] = memory_bandwidth(context);
  }
  fmt::println("{}", figures);
}

}  // namespace
}  // namespace drbc

int main(int count, char** arguments) try {
  using namespace drbc;
  if (count != 4) throw UsageError("usage: drbc_stages exact|paper|guided GRAPH cpu|cuda");
  const std::string_view job = arguments[1];
  const auto time = job == "exact" ? time_exact : job == "paper" ? time_paper : time_guided;
  time(read_graph(arguments[2]).graph, {.device = parse_device(arguments[3])});
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
