// Times the stages that the program does not report apart, for bench/gpu.py. Prints JSON.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "centrality/exact.h"
#include "data/formats/read_graph.h"
#include "graph/error.h"
#include "model/features.h"
#include "model/guidance.h"

namespace drbc {
namespace {

template <class Action>
double seconds(const Action& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The whole job's time on each device, from a stretch of its batches. A shorter stretch's time is
/// taken off, and with it the cost of starting.
void time_exact(const Graph& graph) {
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
  const auto [cuda, totals] = sample(Device::cuda);
  double difference = 0;
  for (const Node node : graph.nodes()) {
    const double truth = expected[node].value();
    difference =
        std::max(difference, std::abs(totals[node].value() - truth) / std::max(1.0, truth));
  }
  fmt::println(R"({{"cpu": {}, "cuda": {}, "difference": {}}})", cpu, cuda, difference);
}

/// From the input in the host's memory to the outputs there.
void time_paper(const Graph& graph) {
  const Model model = load_model("paper");
  const NetworkInput input = ranking_input(graph, model.architecture(), {});
  double best = INFINITY;
  for (int run = 0; run < 10; ++run) {
    best = std::min(best, seconds([&] {
                      std::ignore = model.run(input, Stage::outputs, {.device = Device::cuda});
                    }));
  }
  fmt::println(R"({{"network": {}}})", best);
}

void time_guided(const Graph& graph) {
  const Model model = load_model("guided");
  const Context context{.device = Device::cuda};
  for (int run = 0; run < 2; ++run) {
    Decomposition parts;
    Probes probes;
    Moments moments;
    Guidance guidance;
    Random random(kDefaultSeed);
    const double blocks = seconds([&] { parts = decompose(graph, context); });
    const Block& block = parts.blocks.front();
    const double drawing =
        seconds([&] { probes = draw_probes(block, default_probes(block), random); });
    const double probing = seconds([&] { moments = measure_probes(block, probes, context); });
    const double features = seconds([&] {
      guidance = prepare_guidance(block, probes, moments, model.architecture(), context);
    });
    const double network =
        seconds([&] { std::ignore = model.run(guidance.input, Stage::outputs, context); });
    if (run == 0) continue;
    fmt::println(R"({{"blocks": {}, "probes": {}, "features": {}, "network": {}}})", blocks,
                 drawing + probing, features, network);
  }
}

}  // namespace
}  // namespace drbc

int main(int count, char** arguments) try {
  using namespace drbc;
  if (count != 3) throw UsageError("usage: drbc_stages exact|paper|guided GRAPH");
  const std::string_view job = arguments[1];
  const auto time = job == "exact" ? time_exact : job == "paper" ? time_paper : time_guided;
  time(read_graph(arguments[2]).graph);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
