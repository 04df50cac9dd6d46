// Brandes' dependency accumulation, for any search's `PathDag`, number type and vector target.
// Highway compiles this file once for each target, hence the guard that toggles.
#if defined(DRBC_DEPENDENCIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_DEPENDENCIES_INL_H
#undef DRBC_DEPENDENCIES_INL_H
#else
#define DRBC_DEPENDENCIES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>

#include "centrality/credit.h"
#include "centrality/path_dag.h"
#include "centrality/wide_real.h"
#include "graph/context.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// `to += from` in the lanes of a link.
template <class Real>
HWY_INLINE void add_lanes(Link /*link*/, const Real* from, Real* to) {
  *to = *to + *from;
}

HWY_INLINE void add_lanes(LaneLink link, const double* HWY_RESTRICT from, double* HWY_RESTRICT to) {
  const hn::CappedTag<double, LaneLink::kLanes> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  const auto first_bits = hn::Shl(hn::Set(du, 1), hn::Iota(du, 0));
  const auto lanes = hn::Set(du, link.lanes);
  HWY_UNROLL(16)
  for (std::size_t lane = 0; lane < LaneLink::kLanes; lane += hn::Lanes(d)) {
    const auto chosen = hn::TestBit(lanes, hn::ShiftLeftSame(first_bits, static_cast<int>(lane)));
    const auto addend = hn::IfThenElseZero(hn::RebindMask(d, chosen), hn::LoadU(d, from + lane));
    hn::StoreU(hn::Add(hn::LoadU(d, to + lane), addend), d, to + lane);
  }
}

/// Owns the scratch space of one thread. `Real` counts paths, and `Value` holds results.
template <class Real, class Value, Credit kCredit>
class DependencyPass {
 public:
  /// Gives `visit` each reached node's dependency: the sum, over targets, of the target's weight
  /// times the share of its shortest paths that pass through the node. If the path counts outgrow
  /// `Real`, returns false and has visited nothing.
  template <class Dag, class Visit>
  bool run(const Dag& dag, std::span<const Source> sources, std::span<const double> weights,
           const Context& context, const Visit& visit) {
    constexpr std::size_t kLanes = Dag::kLanes;
    // Counts are zero between runs.
    if (counts_.size() < dag.node_count * kLanes) counts_.resize(dag.node_count * kLanes, Real{0});
    ensure_size(shares_, dag.node_count * kLanes);

    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      counts_[sources[lane].node * kLanes + lane] = 1;
    }
    propagate<Flow::forward>(dag, counts_.data(), context);
    if (!seed_shares(dag, weights)) {
      std::ranges::fill(counts_, Real{0});
      return false;
    }
    propagate<Flow::backward>(dag, shares_.data(), context);
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      shares_[sources[lane].node * kLanes + lane] = 0;
    }
    collect(dag, weights, visit);
    return true;
  }

 private:
  using Work = std::conditional_t<std::is_same_v<Real, WideReal>, double, Real>;
  enum class Flow { forward, backward };

  static constexpr std::size_t kCellsPerRun = 1024;
  static constexpr std::size_t kLinksBetweenStops = 1 << 20;
  /// How much of the coming rows is on its way from memory.
  static constexpr std::size_t kPrefetchedBytes = 3072;
  static constexpr std::size_t kCacheLine = 64;

  /// Adds each link's row at one end to its row at the other.
  template <Flow kFlow, class Dag>
  static void propagate(const Dag& dag, Real* rows, const Context& context) {
    constexpr bool kForward = kFlow == Flow::forward;
    constexpr std::size_t kLookahead = kPrefetchedBytes / (Dag::kLanes * sizeof(Real));
    const std::size_t count = dag.links.size();
    const auto* const links = dag.links.data();
    const auto link_at = [&](std::size_t step) {
      return links[kForward ? step : count - 1 - step];
    };
    for (std::size_t step = 0; step < count;) {
      if (step > 0) context.check_stop();
      for (const std::size_t end = std::min(count, step + kLinksBetweenStops); step < end; ++step) {
        if constexpr (Dag::kLanes > 1) {
          const Real* coming =
              rows + link_at(std::min(step + kLookahead, count - 1)).to * Dag::kLanes;
          for (std::size_t lane = 0; lane < Dag::kLanes; lane += kCacheLine / sizeof(Real)) {
            __builtin_prefetch(coming + lane);
          }
        }
        const auto link = link_at(step);
        Real* const near = rows + link.from * Dag::kLanes;
        Real* const far = rows + link.to * Dag::kLanes;
        add_lanes(link, kForward ? near : far, kForward ? far : near);
      }
    }
  }

  static bool is_reached(Real count) {
    if constexpr (std::is_same_v<Real, WideReal>) {
      return !count.is_zero();
    } else {
      return count > 0;
    }
  }

  static bool overflows(Real count) {
    if constexpr (std::is_same_v<Real, WideReal>) {
      return false;
    } else {
      return is_too_many_paths(count);
    }
  }

  template <class Dag>
  static CreditLengths<Work> lengths_at(const Dag& dag, std::size_t cell) {
    if constexpr (kCredit == Credit::whole) return {};
    const auto distance = static_cast<Work>(dag.distances[cell]);
    if constexpr (std::is_floating_point_v<std::remove_cvref_t<decltype(*dag.distances)>>) {
      return {distance, distance};
    }
    return trimmed_lengths(distance);
  }

  /// Sets each node's share to what one path to it is worth as a target.
  template <class Dag>
  bool seed_shares(const Dag& dag, std::span<const double> weights) {
    const Real* HWY_RESTRICT counts = counts_.data();
    Real* HWY_RESTRICT shares = shares_.data();
    unsigned overflowed = 0;
    dag.cover().for_each_run(kCellsPerRun / Dag::kLanes,
                             [&](std::size_t begin, std::size_t end) HWY_ATTR {
                               unsigned any = 0;
                               for (std::size_t node = begin; node < end; ++node) {
                                 const auto weight = static_cast<Real>(weights[node]);
                                 for (std::size_t lane = 0; lane < Dag::kLanes; ++lane) {
                                   const std::size_t cell = node * Dag::kLanes + lane;
                                   const Real paths = counts[cell] * lengths_at(dag, cell).whole;
                                   shares[cell] = is_reached(paths) ? weight / paths : Real{0};
                                   any |= static_cast<unsigned>(overflows(counts[cell]));
                                 }
                               }
                               overflowed |= any;
                             });
    return overflowed == 0;
  }

  /// Turns shares into dependencies, and clears the counts.
  template <class Dag, class Visit>
  void collect(const Dag& dag, std::span<const double> weights, const Visit& visit) {
    // Taking a node's own weight off its share leaves rounding noise where there should be zero.
    constexpr Work kNoise = 4 * std::numeric_limits<Work>::epsilon();
    Real* HWY_RESTRICT counts = counts_.data();
    const Real* HWY_RESTRICT shares = shares_.data();
    dag.cover().for_each_run(kCellsPerRun / Dag::kLanes, [&](Node begin, Node end) HWY_ATTR {
      HWY_ALIGN Value dependencies[kCellsPerRun];
      HWY_ALIGN Value distances[kCellsPerRun];
      for (std::size_t at = 0; at < end - begin; ++at) {
        const auto weight = static_cast<Work>(weights[begin + at]);
        for (std::size_t lane = 0; lane < Dag::kLanes; ++lane) {
          const std::size_t cell = (begin + at) * Dag::kLanes + lane;
          const auto [whole, behind] = lengths_at(dag, cell);
          const Work beyond = static_cast<Work>(counts[cell] * shares[cell]) * whole - weight;
          dependencies[at * Dag::kLanes + lane] =
              beyond > kNoise * weight ? beyond * behind / whole : 0;
          if constexpr (kCredit == Credit::linear) {
            const auto distance = static_cast<Value>(dag.distances[cell]);
            distances[at * Dag::kLanes + lane] = is_reached(counts[cell]) ? distance : 0;
          }
          counts[cell] = 0;
        }
      }
      visit(DependencyRun<Value>{begin, end, dependencies, distances});
    });
  }

  Buffer<Real> counts_;
  /// For each node and lane: the weight of the targets at or beyond it, for each path to it.
  Buffer<Real> shares_;
};

}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
