#include "centrality/sweeper.h"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "centrality/hop_search.h"
#include "centrality/lane_search.h"
#include "centrality/length_search.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "centrality/sweeper.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "centrality/dependencies-inl.h"
#include "centrality/moments-inl.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {
namespace {

/// Below this many sources, a row of lanes is mostly empty.
constexpr std::size_t kFewestLanes = 6;
/// Past this size, rows come from main memory, where narrow ones waste less.
constexpr Node kLargestForWideRows = 1 << 18;

/// Sweeps from one source at a time. It works on every block.
template <class Value, Credit kCredit>
class SingleSweep {
 public:
  template <class Visit>
  void run(const Block& block, const Adjacency& rows, const Source& source, const Context& context,
           const Visit& visit) {
    context.check_stop();
    const auto accumulate = [&](const auto& dag) {
      if (!plain_.run(dag, {&source, 1}, block.weights, context, visit)) {
        wide_.run(dag, {&source, 1}, block.weights, context, visit);
      }
    };
    if (block.graph.weighted()) {
      accumulate(by_length_.run(rows, source.node));
    } else {
      accumulate(by_hops_.run(rows, source.node));
    }
  }

 private:
  HopSearch by_hops_;
  LengthSearch by_length_;
  DependencyPass<double, Value, kCredit> plain_;
  DependencyPass<WideReal, Value, kCredit> wide_;
};

void add_to_totals(const DependencyRun<double>& run, std::span<const double> source_weights,
                   const Block& block, std::span<FixedSum> totals) {
  const hn::CappedTag<double, kExactBatch> d;
  const double* row = run.dependencies;
  for (Node node = run.begin; node < run.end; ++node, row += kExactBatch) {
    auto sum = hn::Zero(d);
    for (std::size_t lane = 0; lane < kExactBatch; lane += hn::Lanes(d)) {
      sum = hn::MulAdd(hn::Load(d, row + lane), hn::LoadU(d, &source_weights[lane]), sum);
    }
    totals[block.nodes[node]].add(hn::ReduceSum(d, sum));
  }
}

class VectorSweeper final : public Sweeper {
 public:
  void add_dependencies(const Block& block, std::span<const Source> sources,
                        std::span<FixedSum> totals, const Context& context) override {
    const Adjacency& rows = block.graph.out();
    if (!block.graph.weighted() && sources.size() >= kFewestLanes) {
      std::array<double, kExactBatch> weights{};
      std::ranges::transform(sources, weights.begin(), &Source::weight);
      const auto add = [&](const auto& run) { add_to_totals(run, weights, block, totals); };
      const auto dag = exact_search_.run(rows, block.depths, sources, context);
      if (exact_lanes_.run(dag, sources, block.weights, context, add)) return;
    }
    for (const Source& source : sources) {
      exact_single_.run(block, rows, source, context, [&](const DependencyRun<double>& run) {
        for (Node node = run.begin; node < run.end; ++node) {
          totals[block.nodes[node]].add(source.weight * run.dependencies[node - run.begin]);
        }
      });
    }
  }

  void add_moments(const Block& block, const Adjacency& rows, std::span<const Source> sources,
                   Moments& moments, const Context& context) override {
    if (block.graph.node_count() <= kLargestForWideRows) {
      add_moments_by(wide_search_, block, rows, sources, moments, context);
    } else {
      add_moments_by(narrow_search_, block, rows, sources, moments, context);
    }
  }

 private:
  template <class Search>
  void add_moments_by(Search& search, const Block& block, const Adjacency& rows,
                      std::span<const Source> sources, Moments& moments, const Context& context) {
    for (std::size_t first = 0; first < sources.size(); first += Search::kLanes) {
      const auto batch = sources.subspan(first, std::min(Search::kLanes, sources.size() - first));
      if (probes_suit_lanes(block) && batch.size() >= kFewestLanes) {
        const auto dag = search.run(rows, block.depths, batch, context);
        if (search.levels() <= Search::kMaxHops &&
            probe_lanes_.run(dag, batch, block.weights, context,
                             LaneMoments<Search::kLanes>(batch, moments))) {
          continue;
        }
      }
      for (const Source& source : batch) {
        probe_single_.run(block, rows, source, context, SingleMoments(source, moments));
      }
    }
  }

  LaneSearch<std::uint32_t> exact_search_{LaneSearch<std::uint32_t>::Distances::skip};
  DependencyPass<double, double, Credit::whole> exact_lanes_;
  SingleSweep<double, Credit::whole> exact_single_;

  LaneSearch<std::uint64_t> wide_search_{LaneSearch<std::uint64_t>::Distances::record};
  LaneSearch<std::uint16_t> narrow_search_{LaneSearch<std::uint16_t>::Distances::record};
  DependencyPass<float, float, Credit::linear> probe_lanes_;
  SingleSweep<float, Credit::linear> probe_single_;
};

std::unique_ptr<Sweeper> make_vector_sweeper() { return std::make_unique<VectorSweeper>(); }

}  // namespace
}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drbc {

HWY_EXPORT(make_vector_sweeper);

std::unique_ptr<Sweeper> make_sweeper() { return HWY_DYNAMIC_DISPATCH(make_vector_sweeper)(); }

bool probes_suit_lanes(const Block& block) {
  // Past this depth, scattered sources seldom reach a node on the same level.
  constexpr Node kDeepestForLanes = 32;
  // Nodes are in breadth-first order, so this depth leaves out the few on long tails.
  return !block.graph.weighted() && block.depths[block.depths.size() * 9 / 10] <= kDeepestForLanes;
}

Context fit_sweepers_in_memory(const Block& block, Context context) {
  const double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const double sweeper = 600.0 * block.graph.node_count() + 20.0 * block.graph.arc_count();
  context.threads = static_cast<int>(std::clamp<double>(memory / 2 / sweeper, 1, context.threads));
  return context;
}

}  // namespace drbc
#endif
