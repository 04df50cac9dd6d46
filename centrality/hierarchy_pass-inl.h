// Brandes' accumulation on a `Hierarchy`. Highway compiles this file once for each target.
#if defined(DRBC_HIERARCHY_PASS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DRBC_HIERARCHY_PASS_INL_H
#undef DRBC_HIERARCHY_PASS_INL_H
#else
#define DRBC_HIERARCHY_PASS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <limits>

#include "centrality/credit.h"
#include "centrality/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// In a hierarchy one order of the nodes serves every source, so there is no queue, and scattered
/// sources fill all lanes of a vector (Delling, Goldberg, Nowatzyk and Werneck, IPDPS 2011). Path
/// counts go up from the sources and down to all nodes; shares come back the same way.
/// Owns the scratch space of one thread. `Real` counts paths, and `Value` holds results.
template <class Real, class Value, Credit kCredit>
class HierarchyPass {
 public:
  static constexpr std::size_t kLanes = 16;

  /// Gives `visit` each node's dependencies, as `DependencyPass` does. If the path counts outgrow
  /// `Real`, returns false and has visited nothing.
  template <class Visit>
  bool run(const Sweep& sweep, const Context& context, const Visit& visit) {
    const Hierarchy& hierarchy = *sweep.hierarchy;
    if (hierarchy.most_routes > most_paths<Real>()) return false;
    const Shortcuts* up = &hierarchy.climbing;
    const Shortcuts* down = sweep.block.graph.directed() ? &hierarchy.descending : up;
    if (sweep.heading == Heading::against_arcs) std::swap(up, down);
    size_ = sweep.block.graph.node_count();
    slack_ = static_cast<Real>(hierarchy.slack);
    trim_ = sweep.block.graph.weighted() ? 0 : static_cast<Real>(kTrimmedHops);
    ensure_size(rows_, size_);

    count_upwards(*up, hierarchy, sweep.sources);
    if (!count_downwards(*down)) return false;
    context.check_stop();
    share_upwards(*down, hierarchy.weights);
    context.check_stop();
    share_downwards(*up, hierarchy.weights);
    collect(hierarchy.place_of_node, visit);
    return true;
  }

 private:
  using Tag = hn::CappedTag<Real, kLanes>;
  using Vector = hn::Vec<Tag>;
  static constexpr Tag kTag{};
  static constexpr std::size_t kWidth = hn::MaxLanes(kTag);
  static constexpr std::size_t kVectors = kLanes / kWidth;
  static constexpr Real kUnreached = std::numeric_limits<Real>::infinity();
  static constexpr Node kNodesPerRun = 64;

  struct Row {
    std::array<Real, kLanes> distances;
    /// Path counts, which make way for the dependencies at the end.
    std::array<Real, kLanes> counts;
    /// The weight of the targets beyond the node, for each path to it; at the end, its own too.
    std::array<Real, kLanes> shares;
  };

  static HWY_INLINE Vector load(const std::array<Real, kLanes>& cells, std::size_t vector) {
    return hn::LoadU(kTag, &cells[vector * kWidth]);
  }
  static HWY_INLINE void store(Vector values, std::array<Real, kLanes>& cells, std::size_t vector) {
    hn::StoreU(values, kTag, &cells[vector * kWidth]);
  }
  static HWY_INLINE Vector all(double value) { return hn::Set(kTag, static_cast<Real>(value)); }

  /// Keeps `values` in the lanes where a route is as short as the best.
  static HWY_INLINE Vector if_shortest(Vector route, Vector best, Vector slack, Vector values) {
    // Floats only count hops, and do so without rounding.
    if constexpr (std::is_same_v<Real, double>) best = hn::Mul(best, slack);
    return hn::IfThenElseZero(hn::Le(route, best), values);
  }

  /// Merges the paths that come from `from` by a shortcut into a node's own.
  static HWY_INLINE void relax(const Row& from, Routes routes, std::size_t vector, Vector slack,
                               Vector& distance, Vector& count) {
    const Vector route = hn::Add(load(from.distances, vector), all(routes.length));
    const Vector best = hn::Min(distance, route);
    count = hn::MulAdd(if_shortest(route, best, slack, load(from.counts, vector)),
                       all(routes.count), if_shortest(distance, best, slack, count));
    distance = best;
  }

  /// What one path to a node is worth, with the node as its target.
  static HWY_INLINE Vector own_share(Vector distance, Vector count, Vector weight, Vector trim) {
    Vector parts = count;
    if constexpr (kCredit == Credit::linear) {
      parts = hn::Mul(count, hn::Abs(hn::Sub(distance, hn::Add(trim, trim))));
    }
    return hn::IfThenElseZero(hn::Gt(parts, hn::Zero(kTag)), hn::Div(weight, parts));
  }

  Row& climb_to(Node place) {
    if (climbed_[place] == 0) {
      climbed_[place] = 1;
      rows_[place].distances.fill(kUnreached);
      rows_[place].counts.fill(0);
    }
    return rows_[place];
  }

  void count_upwards(const Shortcuts& up, const Hierarchy& hierarchy,
                     std::span<const Source> sources) {
    climbed_.assign(size_, 0);
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      Row& row = climb_to(hierarchy.place_of_node[sources[lane].node]);
      row.distances[lane] = 0;
      row.counts[lane] = 1;
    }
    const Vector slack = all(slack_);
    for (Node place = size_; place-- > 0;) {
      if (climbed_[place] == 0) continue;
      for (const Arc arc : up.arcs(place)) {
        Row& row = climb_to(up.higher[arc]);
        for (std::size_t vector = 0; vector < kVectors; ++vector) {
          Vector distance = load(row.distances, vector);
          Vector count = load(row.counts, vector);
          relax(rows_[place], up.routes[arc], vector, slack, distance, count);
          store(distance, row.distances, vector);
          store(count, row.counts, vector);
        }
      }
    }
  }

  bool count_downwards(const Shortcuts& down) {
    Row* const rows = rows_.data();
    const auto [offsets, higher, routes] = down.view();
    const std::uint8_t* const climbed = climbed_.data();
    const Vector slack = all(slack_);
    auto all_fit = hn::FirstN(kTag, kWidth);
    for (Node place = 0, size = size_; place < size; ++place) {
      Row& row = rows[place];
      std::array<Vector, kVectors> distances;
      std::array<Vector, kVectors> counts;
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        distances[vector] = climbed[place] != 0 ? load(row.distances, vector) : all(kUnreached);
        counts[vector] = climbed[place] != 0 ? load(row.counts, vector) : all(0);
      }
      for (Arc arc = offsets[place]; arc < offsets[place + 1]; ++arc) {
        for (std::size_t vector = 0; vector < kVectors; ++vector) {
          relax(rows[higher[arc]], routes[arc], vector, slack, distances[vector], counts[vector]);
        }
      }
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        store(distances[vector], row.distances, vector);
        store(counts[vector], row.counts, vector);
        store(all(0), row.shares, vector);
        all_fit = hn::And(all_fit, hn::Le(counts[vector], all(most_paths<Real>())));
      }
    }
    return hn::AllTrue(kTag, all_fit);
  }

  /// Gives each node the shares of the targets that it reaches by descending only.
  void share_upwards(const Shortcuts& down, std::span<const double> weights) {
    Row* const rows = rows_.data();
    const auto [offsets, higher, routes] = down.view();
    const Vector slack = all(slack_);
    const Vector trim = all(trim_);
    for (Node place = size_; place-- > 0;) {
      const Row& row = rows[place];
      std::array<Vector, kVectors> distances;
      std::array<Vector, kVectors> shares;
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        distances[vector] = load(row.distances, vector);
        shares[vector] = hn::Add(
            load(row.shares, vector),
            own_share(distances[vector], load(row.counts, vector), all(weights[place]), trim));
      }
      for (Arc arc = offsets[place], end = offsets[place + 1]; arc < end; ++arc) {
        Row& from = rows[higher[arc]];
        const Vector length = all(routes[arc].length);
        const Vector count = all(routes[arc].count);
        for (std::size_t vector = 0; vector < kVectors; ++vector) {
          const Vector route = hn::Add(load(from.distances, vector), length);
          store(hn::MulAdd(if_shortest(route, distances[vector], slack, shares[vector]), count,
                           load(from.shares, vector)),
                from.shares, vector);
        }
      }
    }
  }

  /// Adds the shares of the targets that a node reaches by climbing first.
  void share_downwards(const Shortcuts& up, std::span<const double> weights) {
    Row* const rows = rows_.data();
    const auto [offsets, higher, routes] = up.view();
    const Vector slack = all(slack_);
    const Vector trim = all(trim_);
    for (Node place = 0, size = size_; place < size; ++place) {
      Row& row = rows[place];
      std::array<Vector, kVectors> beyond;
      for (std::size_t vector = 0; vector < kVectors; ++vector)
        beyond[vector] = load(row.shares, vector);
      for (Arc arc = offsets[place]; arc < offsets[place + 1]; ++arc) {
        const Row& to = rows[higher[arc]];
        for (std::size_t vector = 0; vector < kVectors; ++vector) {
          const Vector route = hn::Add(load(row.distances, vector), all(routes[arc].length));
          beyond[vector] = hn::MulAdd(
              if_shortest(route, load(to.distances, vector), slack, load(to.shares, vector)),
              all(routes[arc].count), beyond[vector]);
        }
      }
      for (std::size_t vector = 0; vector < kVectors; ++vector) {
        const Vector count = load(row.counts, vector);
        const Vector own = own_share(load(row.distances, vector), count, all(weights[place]), trim);
        store(hn::Add(beyond[vector], own), row.shares, vector);
        store(hn::Mul(beyond[vector], count), row.counts, vector);
      }
    }
  }

  template <class Visit>
  void collect(std::span<const Node> place_of_node, const Visit& visit) const {
    constexpr Node kLookahead = 16;
    HWY_ALIGN std::array<Value, kNodesPerRun * kLanes> dependencies;
    HWY_ALIGN std::array<Value, kNodesPerRun * kLanes> distances;
    const Real trim = trim_;
    for (Node begin = 0; begin < size_; begin += kNodesPerRun) {
      const Node end = std::min(begin + kNodesPerRun, size_);
      for (Node node = begin; node < end; ++node) {
        const Row& coming = rows_[place_of_node[std::min(node + kLookahead, size_ - 1)]];
        __builtin_prefetch(&coming.distances);
        __builtin_prefetch(&coming.counts);
        const Row& row = rows_[place_of_node[node]];
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          const Real distance = row.distances[lane] < kUnreached ? row.distances[lane] : 0;
          const Real behind = kCredit == Credit::linear ? distance - trim : 1;
          const std::size_t cell = (node - begin) * kLanes + lane;
          dependencies[cell] = static_cast<Value>(distance > 0 ? row.counts[lane] * behind : 0);
          if constexpr (kCredit == Credit::linear) distances[cell] = static_cast<Value>(distance);
        }
      }
      visit(DependencyRun<Value>{begin, end, dependencies.data(), distances.data()});
    }
  }

  Node size_ = 0;
  Real slack_ = 1;
  Real trim_ = 0;
  Buffer<Row> rows_;
  /// Whether a source reaches the place by climbing only.
  Buffer<std::uint8_t> climbed_;
};

}  // namespace drbc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
