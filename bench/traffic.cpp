#include "bench/traffic.h"

#include <algorithm>
#include <cmath>

#include "bench/stopwatch.h"
#include "centrality/alignment.h"
#include "centrality/level_search.h"
#include "centrality/sweeper.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

constexpr double kLine = 64;

double hierarchy_traffic(const Hierarchy& hierarchy, std::size_t probes) {
  // A row has three lines. The four sweeps read 3 + 3 + 3 + 2 of them, and write 3 + 1 + 2.
  const double rows = 17 * kLine * static_cast<double>(hierarchy.weights.size());
  const auto shortcuts = 3 * (sizeof(Node) + sizeof(Routes)) * hierarchy.climbing.higher.size();
  return (rows + static_cast<double>(shortcuts)) * std::ceil(static_cast<double>(probes) / 16);
}

double level_traffic(const Sweep& all, const Context& context) {
  // A row of counts or shares has two lines.
  double lines = 0;
  const auto count = [&](double own_lines) {
    return [&lines, own_lines](const LevelSearch::Step& step) {
      if (step.visits.empty()) return;
      lines += 2.0 * step.visits.back().feeders_end + 2 * own_lines * step.visits.size();
    };
  };
  LevelSearch search;
  for (std::size_t first = 0; first < all.sources.size(); first += kProbeBatch) {
    search.spread(all.ways(), all.part(first, kProbeBatch).sources, context, count(2));
    search.retrace(all.ways(), context, count(4));
    lines += 2.0 * 4 * all.block.graph.node_count();
  }
  return lines * kLine;
}

}  // namespace

double probe_traffic(const Block& block, Probes probes, const Context& context) {
  if (const auto hierarchy = build_hierarchy(block, probes.size(), context)) {
    return hierarchy_traffic(*hierarchy, probes.size());
  }
  const Sweep all{.block = block, .sources = probes.forward};
  align_sources(all.ways(), probes.forward, context);
  return level_traffic(all, context);
}

double memory_bandwidth(const Context& context) {
  Buffer<float> numbers(std::size_t{1} << 27, 0);
  double best = INFINITY;
  for (int run = 0; run < 5; ++run) {
    best =
        std::min(best, seconds([&] {
                   parallel_ranges(
                       numbers.size(), 1 << 20, context, [&](std::size_t begin, std::size_t end) {
                         for (float& number : std::span(numbers).subspan(begin, end - begin))
                           number += 1;
                       });
                 }));
  }
  return 2 * sizeof(float) * static_cast<double>(numbers.size()) / best;
}

}  // namespace drbc
