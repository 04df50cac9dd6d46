#include "centrality/sweeper.h"

#include <unistd.h>

#include <algorithm>

#include "centrality/hop_search.h"
#include "centrality/lane_search.h"
#include "centrality/length_search.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "centrality/sweeper.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "centrality/dependencies-inl.h"
#include "centrality/hierarchy_pass-inl.h"
#include "centrality/level_pass-inl.h"
#include "centrality/moments-inl.h"
#include "centrality/totals-inl.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {
namespace {

/// Below this many sources, a row of lanes is mostly empty.
constexpr std::size_t kFewestLanes = 6;

/// Sweeps from one source at a time. It works on every block.
template <class Value, Credit kCredit>
class SingleSweep {
 public:
  static constexpr std::size_t kLanes = 1;

  template <class Visit>
  bool run(const Sweep& sweep, const Context& context, const Visit& visit) {
    context.check_stop();
    const Node source = sweep.sources.front().node;
    const auto accumulate = [&](const auto& dag) {
      return plain_.run(dag, sweep.sources, sweep.block.weights, context, visit) ||
             wide_.run(dag, sweep.sources, sweep.block.weights, context, visit);
    };
    return sweep.block.graph.weighted() ? accumulate(by_length_.run(sweep.ways().out, source))
                                        : accumulate(by_hops_.run(sweep.ways().out, source));
  }

 private:
  HopSearch by_hops_;
  LengthSearch by_length_;
  DependencyPass<double, Value, kCredit> plain_;
  DependencyPass<WideReal, Value, kCredit> wide_;
};

/// Sweeps from a row of sources that lie close together.
class LaneSweep {
 public:
  static constexpr std::size_t kLanes = LaneLink::kLanes;

  template <class Visit>
  bool run(const Sweep& sweep, const Context& context, const Visit& visit) {
    const LaneSearch::Dag dag = search_.run(sweep.ways().out, sweep.sources, context);
    return pass_.run(dag, sweep.sources, sweep.block.weights, context, visit);
  }

 private:
  LaneSearch search_;
  DependencyPass<double, double, Credit::whole> pass_;
};

/// A pass that is tried only if it suits the block.
template <class Pass>
struct Choice {
  Pass& pass;
  bool suits;
};

/// Gives the sources to the first pass, as many at a time as it takes. Those that it cannot do go
/// to the next.
template <template <std::size_t> class Add, class Result, class Pass, class... Others>
void sweep_with(const Sweep& sweep, Result& result, const Context& context, Choice<Pass> choice,
                Choice<Others>... others) {
  for (std::size_t first = 0; first < sweep.sources.size(); first += Pass::kLanes) {
    const Sweep part = sweep.part(first, Pass::kLanes);
    const bool is_done =
        choice.suits && choice.pass.run(part, context, Add<Pass::kLanes>(part, result));
    if constexpr (sizeof...(others) > 0) {
      if (!is_done) sweep_with<Add>(part, result, context, others...);
    }
  }
}

class VectorSweeper final : public Sweeper {
 public:
  void add_dependencies(const Sweep& sweep, std::span<FixedSum> totals,
                        const Context& context) override {
    const bool climbs = sweep.hierarchy != nullptr;
    const bool fills_lanes = !sweep.block.graph.weighted() && sweep.sources.size() >= kFewestLanes;
    sweep_with<AddToTotals>(sweep, totals, context, Choice{exact_lanes_, !climbs && fills_lanes},
                            Choice{exact_hierarchy_, climbs}, Choice{exact_single_, true});
  }

  void add_moments(const Sweep& sweep, Moments& moments, const Context& context) override {
    const bool climbs = sweep.hierarchy != nullptr;
    const bool fills_lanes = probes_suit_lanes(sweep.block) && sweep.sources.size() >= kFewestLanes;
    // A float holds a count of hops exactly, up to 2^24.
    const bool fits_floats =
        !sweep.block.graph.weighted() && sweep.block.graph.node_count() < 1 << 23;
    sweep_with<AddToMoments>(sweep, moments, context, Choice{probe_levels_, !climbs && fills_lanes},
                             Choice{probe_hierarchy_, climbs && fits_floats},
                             Choice{wide_probe_hierarchy_, climbs}, Choice{probe_single_, true});
  }

 private:
  LaneSweep exact_lanes_;
  HierarchyPass<double, double, Credit::whole> exact_hierarchy_;
  SingleSweep<double, Credit::whole> exact_single_;

  half::LevelPass probe_levels_;
  HierarchyPass<float, float, Credit::linear> probe_hierarchy_;
  HierarchyPass<double, float, Credit::linear> wide_probe_hierarchy_;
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
  return !block.graph.weighted() && block.usual_depth() <= kDeepestForLanes;
}

Context fit_sweepers_in_memory(const Block& block, Context context) {
  const double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const double sweeper = 600.0 * block.graph.node_count() + 20.0 * block.graph.arc_count();
  context.threads = static_cast<int>(std::clamp<double>(memory / 2 / sweeper, 1, context.threads));
  return context;
}

}  // namespace drbc
#endif
