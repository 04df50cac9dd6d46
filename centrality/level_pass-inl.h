// Brandes' accumulation on a `LevelSearch`. Highway compiles this file once for each target.
#if defined(DRBC_LEVEL_PASS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_LEVEL_PASS_INL_H
#undef DRBC_LEVEL_PASS_INL_H
#else
#define DRBC_LEVEL_PASS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <limits>

#include "centrality/credit.h"
#include "centrality/half_rows-inl.h"
#include "centrality/level_hops-inl.h"
#include "centrality/level_search.h"
#include "centrality/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE::half {

/// Probes, with linear credit. Each node has a row of path counts and a row of shares. A visit adds
/// up its feeders' whole rows in registers, with no mask: in the visit's lanes a feeder holds a
/// value of the level before, or zero, or a value of this very level. Values of odd levels are
/// stored negated, so the last kind is known by its sign.
/// Owns its scratch space, so keep one for each thread.
class LevelPass {
 public:
  static constexpr std::size_t kLanes = half::kLanes;

  /// Gives `visit` each reached node's dependencies, as `DependencyPass` does. If the path counts
  /// or the distances outgrow their cells, returns false and has visited nothing.
  template <class Visit>
  bool run(const Sweep& sweep, const Context& context, const Visit& visit) {
    const Node size = sweep.block.graph.node_count();
    // All cells are zero between runs.
    if (counts_.size() < size) {
      counts_.resize(size, {});
      shares_.resize(size, {});
    }
    starts_ = start_levels(sweep.sources);
    overflowed_ = false;

    set_sources(sweep.sources, 1);
    search_.spread(sweep.ways(), sweep.sources, context, [this](const Step& step) HWY_ATTR {
      step.level % 2 == 0 ? count_paths<Sign::plus>(step) : count_paths<Sign::minus>(step);
    });
    if (overflowed_ || search_.levels() > std::numeric_limits<Hops::value_type>::max()) {
      std::ranges::fill(counts_, Row{});
      return false;
    }
    const double* weights = sweep.block.weights.data();
    search_.retrace(sweep.ways(), context, [this, weights](const Step& step) HWY_ATTR {
      step.level % 2 == 0 ? share_targets<Sign::plus>(step, weights)
                          : share_targets<Sign::minus>(step, weights);
    });
    set_sources(sweep.sources, 0);
    collect(visit);
    return true;
  }

 private:
  using Step = LevelSearch::Step;
  enum class Sign { plus, minus };

  static constexpr Node kNodesPerRun = 16;
  static constexpr std::size_t kFeedersAhead = LevelSearch::kSpareFeeders;
  static constexpr std::size_t kVisitsAhead = 16;

  /// Each lane counts shares in a unit of its own. Equal shares then round differently from lane to
  /// lane, and the errors cancel.
  static constexpr auto kUnits = [] {
    std::array<float, kLanes> units{};
    for (std::size_t lane = 0; lane < kLanes; ++lane) units[lane] = 1 + (lane + 0.37F) / kLanes;
    return units;
  }();

  /// The sum of the rows of feeders [begin, end), without the cells whose sign is `kOwn`, and
  /// negated so that it has that sign.
  template <Sign kOwn>
  static HWY_INLINE std::array<Unpacked, kVectors> gather(const Row* rows, const Node* feeders,
                                                          std::size_t begin, std::size_t end) {
    std::array<Unpacked, kVectors> sums;
    for (Unpacked& sum : sums) sum = {hn::Zero(kFloats), hn::Zero(kFloats)};
    for (std::size_t at = begin; at < end; ++at) {
      rows[feeders[at + kFeedersAhead]].prefetch();
      const Row& feeder = rows[feeders[at]];
      HWY_UNROLL(8)
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        const Cells all = feeder.load(vector);
        const auto [first, second] = unpack(kOwn == Sign::plus ? hn::Min(all, hn::Zero(kCells))
                                                               : hn::Max(all, hn::Zero(kCells)));
        sums[vector] = {hn::Sub(sums[vector].first, first), hn::Sub(sums[vector].second, second)};
      }
    }
    return sums;
  }

  static Node coming_node(const Step& step, std::size_t at) {
    return step.visits[std::min(at + kVisitsAhead, step.visits.size() - 1)].node;
  }

  void set_sources(std::span<const Source> sources, float count) {
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      const Floats value = hn::Set(kFloats, starts_[lane] % 2 == 0 ? count : -count);
      const std::size_t vector = lane / kCellWidth;
      Row& row = counts_[sources[lane].node];
      row.store(vector, hn::IfThenElse(choose(std::uint64_t{1} << lane, vector),
                                       pack({value, value}), row.load(vector)));
    }
  }

  template <Sign kSign>
  void count_paths(const Step step) {
    Row* const counts = counts_.data();
    Cells most = hn::Zero(kCells);
    std::size_t fed = 0;
    for (std::size_t at = 0; at < step.visits.size(); ++at) {
      const LevelSearch::Visit& visit = step.visits[at];
      counts[coming_node(step, at)].prefetch();
      const auto sums = gather<kSign>(counts, step.feeders, fed, visit.feeders_end);
      fed = visit.feeders_end;
      Row& row = counts[visit.node];
      HWY_UNROLL(8)
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        const Cells fresh = hn::IfThenElseZero(choose(visit.lanes, vector), pack(sums[vector]));
        most = hn::Max(most, hn::And(fresh, hn::Set(kCells, std::numeric_limits<Cell>::max())));
        row.store(vector, hn::Or(row.load(vector), fresh));
      }
    }
    const auto [first, second] = unpack(most);
    overflowed_ |= is_too_many_paths(hn::ReduceMax(kFloats, hn::Max(first, second)));
  }

  /// A node's share is the weight of the targets at or beyond it, for each path to it. Its count is
  /// not needed after this, and makes way for its dependency.
  template <Sign kSign>
  void share_targets(const Step step, const double* weights) {
    Row* const counts = counts_.data();
    Row* const shares = shares_.data();
    std::array<float, kLanes> lengths{};
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const auto hops = static_cast<int>(step.level - starts_[lane]);
      lengths[lane] = kUnits[lane] * trimmed_lengths<float>(hops).whole;
    }
    std::size_t fed = 0;
    for (std::size_t at = 0; at < step.visits.size(); ++at) {
      const LevelSearch::Visit& visit = step.visits[at];
      counts[coming_node(step, at)].prefetch();
      shares[coming_node(step, at)].prefetch();
      const auto beyond = gather<kSign>(shares, step.feeders, fed, visit.feeders_end);
      fed = visit.feeders_end;
      const Floats weight = hn::Set(kFloats, static_cast<float>(weights[visit.node]));
      const auto add_own = [&](Floats others, Floats paths, std::size_t lane) HWY_ATTR {
        const Floats parts = hn::Mul(paths, hn::LoadU(kFloats, &lengths[lane]));
        return hn::MulAdd(weight, hn::ApproximateReciprocal(parts), others);
      };
      Row& own_counts = counts[visit.node];
      Row& own_shares = shares[visit.node];
      HWY_UNROLL(8)
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        const auto chosen = choose(visit.lanes, vector);
        const Cells count = own_counts.load(vector);
        const Unpacked paths = unpack(count);
        const auto [first, second] = beyond[vector];
        const Cells share =
            pack({add_own(first, paths.first, vector * kCellWidth),
                  add_own(second, paths.second, vector * kCellWidth + kFloatWidth)});
        const Cells dependency = pack({hn::Mul(first, paths.first), hn::Mul(second, paths.second)});
        own_shares.store(vector,
                         hn::Or(own_shares.load(vector), hn::IfThenElseZero(chosen, share)));
        own_counts.store(vector, hn::IfThenElse(chosen, dependency, count));
      }
    }
  }

  /// Moves a node's results out of its cells.
  HWY_INLINE void take_row(Node node, const Hops& hops, float* dependencies, float* distances) {
    Row& counts = counts_[node];
    Row& shares = shares_[node];
    const auto take = [&](Floats dependency, std::size_t lane) HWY_ATTR {
      const hn::RebindToSigned<decltype(kFloats)> whole;
      const hn::Rebind<std::uint8_t, decltype(kFloats)> bytes;
      const Floats distance =
          hn::ConvertTo(kFloats, hn::PromoteTo(whole, hn::LoadU(bytes, &hops[lane])));
      const Floats behind = hn::Mul(hn::Sub(distance, hn::Set(kFloats, kTrimmedHops)),
                                    hn::LoadU(kFloats, &kUnits[lane]));
      hn::StoreU(distance, kFloats, distances + lane);
      hn::StoreU(hn::Abs(hn::Mul(dependency, behind)), kFloats, dependencies + lane);
    };
    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      const auto [first, second] = unpack(counts.load(vector));
      take(first, vector * kCellWidth);
      take(second, vector * kCellWidth + kFloatWidth);
      counts.store(vector, hn::Zero(kCells));
      shares.store(vector, hn::Zero(kCells));
    }
  }

  template <class Visit>
  void collect(const Visit& visit) {
    HopReader reader(search_, starts_);
    search_.reached().for_each_run(kNodesPerRun, [&](Node begin, Node end) HWY_ATTR {
      HWY_ALIGN std::array<float, kNodesPerRun * kLanes> dependencies;
      HWY_ALIGN std::array<float, kNodesPerRun * kLanes> distances;
      std::array<Hops, kNodesPerRun> hops{};
      reader.read(begin, end, hops);
      for (Node node = begin; node < end; ++node) {
        take_row(node, hops[node - begin], &dependencies[(node - begin) * kLanes],
                 &distances[(node - begin) * kLanes]);
      }
      visit(DependencyRun<float>{begin, end, dependencies.data(), distances.data()});
    });
  }

  LevelSearch search_;
  StartLevels starts_{};
  Buffer<Row> counts_;
  Buffer<Row> shares_;
  bool overflowed_ = false;
};

}  // namespace drbc::HWY_NAMESPACE::half
HWY_AFTER_NAMESPACE();

#endif
