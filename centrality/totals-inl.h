// Sums dependencies into exact totals. Highway compiles this file once for each target.
#if defined(DRBC_TOTALS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_TOTALS_INL_H
#undef DRBC_TOTALS_INL_H
#else
#define DRBC_TOTALS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "centrality/fixed_sum.h"
#include "centrality/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Adds each source's weight times its dependencies to the totals of the whole graph.
template <std::size_t kLanes>
class AddToTotals {
 public:
  AddToTotals(const Sweep& sweep, std::span<FixedSum> totals)
      : nodes_(sweep.block.nodes), totals_(totals) {
    std::ranges::transform(sweep.sources, weights_.begin(), &Source::weight);
  }

  void operator()(const DependencyRun<double>& run) const {
    const hn::CappedTag<double, kLanes> d;
    const double* row = run.dependencies;
    for (Node node = run.begin; node < run.end; ++node, row += kLanes) {
      auto sum = hn::Zero(d);
      for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
        sum = hn::MulAdd(hn::LoadU(d, row + lane), hn::LoadU(d, &weights_[lane]), sum);
      }
      totals_[nodes_[node]].add(hn::ReduceSum(d, sum));
    }
  }

 private:
  std::array<double, kLanes> weights_{};
  std::span<const Node> nodes_;
  std::span<FixedSum> totals_;
};

}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
