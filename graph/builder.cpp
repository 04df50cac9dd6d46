#include "graph/builder.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "graph/error.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

/// Less work than this does not repay starting a thread.
constexpr std::size_t kArcsPerTask = 1 << 14;
constexpr Arc kEdgesPerBatch = 512;

void validate(const EdgeList& list) {
  if (list.node_count > kMaxNodes) {
    throw Error("the graph has {} nodes, and the limit is {}", list.node_count, kMaxNodes);
  }
  if (list.edges.size() > kMaxEdges) {
    throw Error("the graph has {} edges, and the limit is {}", list.edges.size(), kMaxEdges);
  }
  if (!list.lengths.empty() && list.lengths.size() != list.edges.size()) {
    throw Error("there are {} lengths for {} edges", list.lengths.size(), list.edges.size());
  }
  for (const auto [source, target] : list.edges) {
    if (std::max(source, target) >= list.node_count) {
      throw Error("the edge {} {} leaves a graph of {} nodes", source, target, list.node_count);
    }
  }
  for (const double length : list.lengths) {
    if (!std::isfinite(length) || length <= 0) {
      throw Error("an edge has the length {}, but lengths must be positive and finite", length);
    }
  }
}

struct ListedArc {
  Node source;
  Node target;
  /// Its place in the edge list.
  Arc edge;
};

/// Calls `visit(arcs)` on small batches that hold each arc once, but no loop. All arcs of a source
/// go to one thread.
template <class Visit>
void for_each_batch(const EdgeList& list, const Context& context, const Visit& visit) {
  const std::span<const Edge> edges = list.edges;
  const std::size_t parts =
      std::clamp<std::size_t>(edges.size() / (4 * kArcsPerTask), 1, context.threads);
  const std::size_t span = std::max<std::size_t>(1, (list.node_count + parts - 1) / parts);
  const bool both_ways = list.direction == Direction::undirected;
  parallel_ranges(list.node_count, span, context, [&](Node begin, Node end) {
    std::array<ListedArc, 2 * kEdgesPerBatch> batch;
    for (Arc first = 0; first < edges.size(); first += kEdgesPerBatch) {
      if (first % kArcsPerTask == 0) context.check_stop();
      const Arc last = std::min<std::size_t>(first + kEdgesPerBatch, edges.size());
      // No branch picks the arcs, since which thread owns one is a coin toss.
      std::size_t count = 0;
      for (Arc edge = first; edge < last; ++edge) {
        const auto [source, target] = edges[edge];
        batch[count] = {source, target, edge};
        count += (source - begin < end - begin) & (source != target);
        batch[count] = {target, source, edge};
        count += (target - begin < end - begin) & (source != target) & both_ways;
      }
      visit(std::span<const ListedArc>(batch.data(), count));
    }
  });
}

Adjacency group_by_source(const EdgeList& list, const Context& context) {
  // Counted two places ahead, the offsets serve as write cursors and end up in place.
  Adjacency rows{.offsets = Buffer<Arc>(list.node_count + 2, 0)};
  for_each_batch(list, context, [counts = rows.offsets.data() + 2](auto arcs) {
    for (const ListedArc& arc : arcs) ++counts[arc.source];
  });
  std::inclusive_scan(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());
  rows.targets.resize(rows.offsets.back());
  rows.lengths.resize(list.lengths.empty() ? 0 : rows.offsets.back());
  for_each_batch(list, context, [&, cursors = rows.offsets.data() + 1](auto arcs) {
    // In one loop, each store would wait for its cursor and hold up the loads behind it.
    std::array<Arc, 2 * kEdgesPerBatch> places;
    for (std::size_t i = 0; i < arcs.size(); ++i) places[i] = cursors[arcs[i].source]++;
    const auto scatter = [&](auto& values, const auto& value_of) {
      for (std::size_t i = 0; i < arcs.size(); ++i) __builtin_prefetch(&values[places[i]]);
      for (std::size_t i = 0; i < arcs.size(); ++i) values[places[i]] = value_of(arcs[i]);
    };
    scatter(rows.targets, [](ListedArc arc) { return arc.target; });
    if (list.lengths.empty()) return;
    scatter(rows.lengths, [&](ListedArc arc) { return list.lengths[arc.edge]; });
  });
  rows.offsets.pop_back();
  return rows;
}

/// Sorts rows by target, with scratch space of its own.
class RowSorter {
 public:
  explicit RowSorter(Adjacency& rows) : rows_(rows) {}

  void sort(Node node) {
    Node* const targets = &rows_.targets[rows_.offsets[node]];
    const Node degree = rows_.degree(node);
    if (rows_.lengths.empty()) return hwy::VQSort(targets, degree, hwy::SortAscending());

    double* const lengths = &rows_.lengths[rows_.offsets[node]];
    unsorted_lengths_.assign(lengths, lengths + degree);
    keys_.resize(degree);
    for (Node i = 0; i < degree; ++i) keys_[i] = std::uint64_t{targets[i]} << 32 | i;
    hwy::VQSort(keys_.data(), degree, hwy::SortAscending());
    for (Node i = 0; i < degree; ++i) {
      targets[i] = keys_[i] >> 32;
      lengths[i] = unsorted_lengths_[static_cast<Node>(keys_[i])];
    }
  }

 private:
  Adjacency& rows_;
  Buffer<std::uint64_t> keys_;
  Buffer<double> unsorted_lengths_;
};

/// Keeps the shortest of each sorted row's arcs to one target.
void merge_parallel_arcs(Adjacency& rows) {
  const bool weighted = !rows.lengths.empty();
  Arc kept = 0;
  for (Node node = 0; node < rows.node_count(); ++node) {
    const auto arcs = rows.arcs(node);
    rows.offsets[node] = kept;
    Node previous = kNoNode;
    for (const Arc arc : arcs) {
      const Node target = rows.targets[arc];
      if (target != std::exchange(previous, target)) {
        if (weighted) rows.lengths[kept] = rows.lengths[arc];
        rows.targets[kept++] = target;
      } else if (weighted) {
        rows.lengths[kept - 1] = std::min(rows.lengths[kept - 1], rows.lengths[arc]);
      }
    }
  }
  rows.offsets.back() = kept;
  rows.targets.resize(kept);
  if (weighted) rows.lengths.resize(kept);
}

bool rises_strictly(std::span<const Node> row) {
  return std::ranges::adjacent_find(row, std::greater_equal{}) == row.end();
}

/// Whether every row from `begin` to `end` rises strictly. Rows are mostly too short for a loop's
/// end to be predicted, so this counts the falls in all of them and takes off those between two.
bool all_rise_strictly(const Adjacency& rows, Node begin, Node end) {
  const Arc first = rows.offsets[begin];
  const Arc last = rows.offsets[end];
  if (last - first < 2) return true;
  const auto falls_at = [&](std::size_t arc) { return rows.targets[arc - 1] >= rows.targets[arc]; };
  Arc falls = 0;
  for (std::size_t arc = first + 1; arc < last; ++arc) falls += falls_at(arc);
  for (Node node = begin; node < end; ++node) {
    const Arc start = rows.offsets[node];
    const bool follows_a_row = (start > first) & (rows.degree(node) > 0);
    falls -= follows_a_row & falls_at(std::clamp(start, first + 1, last - 1));
  }
  return falls == 0;
}

}  // namespace

void normalize_rows(Adjacency& adjacency, const Context& context) {
  std::atomic<bool> has_duplicates = false;
  const std::size_t grain =
      1 + kArcsPerTask * adjacency.node_count() / (1 + adjacency.targets.size());
  parallel_ranges(adjacency.node_count(), grain, context, [&](Node begin, Node end) {
    if (all_rise_strictly(adjacency, begin, end)) return;
    RowSorter sorter(adjacency);
    for (Node node = begin; node < end; ++node) {
      if (!rises_strictly(adjacency.neighbors(node))) sorter.sort(node);
    }
    if (!all_rise_strictly(adjacency, begin, end)) has_duplicates = true;
  });
  if (has_duplicates) merge_parallel_arcs(adjacency);
}

BuiltGraph build_graph(const EdgeList& list, const Context& context) {
  validate(list);
  Adjacency rows = group_by_source(list, context);
  const std::size_t proper_edges =
      rows.targets.size() / (list.direction == Direction::directed ? 1 : 2);
  normalize_rows(rows, context);
  Graph graph(std::move(rows), list.direction);
  const std::size_t duplicates = proper_edges - graph.edge_count();
  return {.graph = std::move(graph),
          .loops_dropped = list.edges.size() - proper_edges,
          .duplicates_merged = duplicates};
}

EdgeList edges_of(const Graph& graph) {
  EdgeList list{.node_count = graph.node_count(), .direction = graph.direction()};
  list.edges.reserve(graph.edge_count());
  for (const Node source : graph.nodes()) {
    for (const Arc arc : graph.out().arcs(source)) {
      const Node target = graph.out().targets[arc];
      if (!graph.directed() && target < source) continue;
      list.edges.push_back({source, target});
      if (graph.weighted()) list.lengths.push_back(graph.out().lengths[arc]);
    }
  }
  return list;
}

}  // namespace drbc
