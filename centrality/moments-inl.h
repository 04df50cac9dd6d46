// Sums probes' dependencies into `Moments`. Highway compiles this file once for each target.
#if defined(DRBC_MOMENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_MOMENTS_INL_H
#undef DRBC_MOMENTS_INL_H
#else
#define DRBC_MOMENTS_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "centrality/moments.h"
#include "centrality/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using MomentTag = hn::CappedTag<float, 16>;
using MomentVector = hn::Vec<MomentTag>;

using Term = MomentVector;
HWY_INLINE Term square_root(Term value) { return hn::Sqrt(value); }
HWY_INLINE Term if_above(Term value, float threshold, Term term) {
  return hn::IfThenElseZero(hn::Gt(value, hn::Set(MomentTag(), threshold)), term);
}

#include "centrality/moment_terms-inl.h"

/// For a row of sources: a vector spans lanes.
template <std::size_t kLanes>
class AddToMoments {
 public:
  AddToMoments(const Sweep& sweep, Moments& moments) : moments_(moments) {
    std::ranges::transform(sweep.sources, weights_.begin(), &Source::weight);
    std::ranges::transform(sweep.sources, uncertainties_.begin(), &Source::uncertainty);
  }

  void operator()(const DependencyRun<float>& run) const {
    const MomentTag d;
    float* const sums = moments_.sums().data();
    const std::size_t stride = moments_.node_count();
    for (Node node = run.begin; node < run.end; ++node) {
      const std::size_t row = (node - run.begin) * kLanes;
      std::array<MomentVector, kMomentCount> partial;
      for (MomentVector& sum : partial) sum = hn::Zero(d);
      for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
        for_each_term(hn::Load(d, run.dependencies + row + lane),
                      hn::Load(d, run.distances + row + lane), hn::LoadU(d, &weights_[lane]),
                      hn::LoadU(d, &uncertainties_[lane]),
                      [&](Moment moment, MomentVector term) HWY_ATTR {
                        MomentVector& sum = partial[static_cast<std::size_t>(moment)];
                        sum = hn::Add(sum, term);
                      });
      }
      for (std::size_t moment = 0; moment < kMomentCount; ++moment) {
        sums[moment * stride + node] += hn::ReduceSum(d, partial[moment]);
      }
    }
  }

 private:
  std::array<float, kLanes> weights_{};
  std::array<float, kLanes> uncertainties_{};
  Moments& moments_;
};

/// For one source: a vector spans nodes.
template <>
class AddToMoments<1> {
 public:
  AddToMoments(const Sweep& sweep, Moments& moments)
      : source_(sweep.sources.front()), moments_(moments) {}

  void operator()(const DependencyRun<float>& run) const {
    const MomentTag d;
    const auto weight = hn::Set(d, static_cast<float>(source_.weight));
    const auto uncertainty = hn::Set(d, source_.uncertainty);
    float* const sums = moments_.sums().data() + run.begin;
    const std::size_t stride = moments_.node_count();
    const auto add_nodes = [&](std::size_t at, std::size_t count) HWY_ATTR {
      for_each_term(hn::LoadN(d, run.dependencies + at, count),
                    hn::LoadN(d, run.distances + at, count), weight, uncertainty,
                    [&](Moment moment, MomentVector term) HWY_ATTR {
                      float* const sum = sums + static_cast<std::size_t>(moment) * stride + at;
                      if (count == hn::Lanes(d)) {
                        hn::StoreU(hn::Add(hn::LoadU(d, sum), term), d, sum);
                      } else {
                        hn::StoreN(hn::Add(hn::LoadN(d, sum, count), term), d, sum, count);
                      }
                    });
    };
    const std::size_t size = run.end - run.begin;
    std::size_t at = 0;
    for (; at + hn::Lanes(d) <= size; at += hn::Lanes(d)) add_nodes(at, hn::Lanes(d));
    if (at < size) add_nodes(at, size - at);
  }

 private:
  const Source& source_;
  Moments& moments_;
};

}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
