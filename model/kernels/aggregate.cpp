#include <algorithm>
#include <array>
#include <type_traits>

#include "model/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/aggregate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "model/kernels/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::kernels::HWY_NAMESPACE {
namespace {

/// Sums `kVectors` neighbouring vectors of columns over a node's neighbours, in registers.
template <std::size_t kVectors, class FirstColumns>
HWY_INLINE void aggregate_columns(const AggregationView& matrix, Rows table, Node node,
                                  Arc last_arc, FirstColumns columns, float* output) {
  constexpr Arc kLookahead = 20;
  std::array<Vector, kVectors> sums;
  for (Vector& sum : sums) sum = hn::Zero(kTag);
  const auto gather = [&](Node source) HWY_ATTR {
    const Vector scale = hn::Set(kTag, matrix.column_scales[source]);
    const float* const row = table.data + source * table.width;
    HWY_UNROLL(8)
    for (std::size_t at = 0; at < kVectors; ++at) {
      sums[at] = hn::MulAdd(scale, columns.load(row + at * kLanes), sums[at]);
    }
  };
  if (matrix.self_loops) gather(node);
  for (Arc arc = matrix.offsets[node]; arc < matrix.offsets[node + 1]; ++arc) {
    const Node coming = matrix.targets[std::min(arc + kLookahead, last_arc)];
    for (std::size_t column = 0; column < kVectors * kLanes; column += 16) {
      __builtin_prefetch(table.data + coming * table.width + columns.first + column);
    }
    gather(matrix.targets[arc]);
  }
  const Vector scale = hn::Set(kTag, matrix.row_scales[node]);
  for (std::size_t at = 0; at < kVectors; ++at) {
    columns.store(hn::Mul(sums[at], scale), output + at * kLanes);
  }
}

void aggregate(const AggregationView& matrix, Rows table, Node begin, Node end, float* output) {
  const Arc last_arc = matrix.offsets[table.count] - 1;
  for (Node node = begin; node < end; ++node, output += table.width) {
    std::size_t column = 0;
    const auto sum_groups_of = [&](auto vectors) HWY_ATTR {
      for (; column + vectors * kLanes <= table.width; column += vectors * kLanes) {
        aggregate_columns<vectors>(matrix, table, node, last_arc, Columns<false>{column, kLanes},
                                   output);
      }
    };
    sum_groups_of(std::integral_constant<std::size_t, 8>{});
    sum_groups_of(std::integral_constant<std::size_t, std::min<std::size_t>(32 / kLanes, 4)>{});
    for_each_vector(column, table.width, [&](auto columns) HWY_ATTR {
      aggregate_columns<1>(matrix, table, node, last_arc, columns, output);
    });
  }
}

}  // namespace
}  // namespace drbc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drbc::kernels {

void aggregate(const AggregationView& matrix, Rows table, Node begin, Node end, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(aggregate)(matrix, table, begin, end, output);
}

}  // namespace drbc::kernels
#endif
