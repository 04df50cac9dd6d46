#include "graph/builder.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "graph/error.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

/// Less work than this does not repay starting a thread.
constexpr std::size_t kArcsPerTask = 1 << 14;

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

/// Calls `visit(source, target, edge)` for each arc. All arcs of a source go to one thread.
template <class Visit>
void for_each_arc(const EdgeList& list, const Context& context, const Visit& visit) {
  const std::size_t parts =
      std::clamp<std::size_t>(list.edges.size() / (4 * kArcsPerTask), 1, context.threads);
  const std::size_t span = std::max<std::size_t>(1, (list.node_count + parts - 1) / parts);
  const bool both_ways = list.direction == Direction::undirected;
  parallel_ranges(list.node_count, span, context, [&](std::size_t begin, std::size_t end) {
    // Arcs are picked a chunk at a time without branches: which thread owns one is a coin toss.
    struct Picked {
      Node source, target, edge;
    };
    constexpr std::size_t kChunk = 512;
    std::array<Picked, 2 * kChunk> picked;
    for (std::size_t first = 0; first < list.edges.size(); first += kChunk) {
      std::size_t count = 0;
      for (std::size_t edge = first; edge < std::min(first + kChunk, list.edges.size()); ++edge) {
        const auto [source, target] = list.edges[edge];
        picked[count] = {source, target, static_cast<Node>(edge)};
        count += (source - begin < end - begin) & (source != target);
        picked[count] = {target, source, static_cast<Node>(edge)};
        count += (target - begin < end - begin) & (source != target) & both_ways;
      }
      for (const Picked& arc : std::span(picked).first(count)) {
        visit(arc.source, arc.target, arc.edge);
      }
    }
  });
}

Adjacency group_by_source(const EdgeList& list, const Context& context) {
  Adjacency rows{.offsets = Buffer<Arc>(list.node_count + 2, 0)};
  // Counted two places ahead, the offsets serve as write cursors and end up in place.
  for_each_arc(list, context, [&](Node source, Node, std::size_t) { ++rows.offsets[source + 2]; });
  std::inclusive_scan(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());
  rows.targets.resize(rows.offsets.back());
  rows.lengths.resize(list.lengths.empty() ? 0 : rows.offsets.back());
  for_each_arc(list, context, [&](Node source, Node target, std::size_t edge) {
    const Arc arc = rows.offsets[source + 1]++;
    rows.targets[arc] = target;
    if (!list.lengths.empty()) rows.lengths[arc] = list.lengths[edge];
  });
  rows.offsets.pop_back();
  return rows;
}

/// Sorts by target and then by length.
void sort_row(Adjacency& rows, Node node, std::vector<std::pair<Node, double>>& scratch) {
  if (rows.lengths.empty()) {
    std::sort(rows.targets.begin() + rows.offsets[node],
              rows.targets.begin() + rows.offsets[node + 1]);
    return;
  }
  scratch.clear();
  for (const Arc arc : rows.arcs(node)) scratch.emplace_back(rows.targets[arc], rows.lengths[arc]);
  std::ranges::sort(scratch);
  for (const Arc arc : rows.arcs(node)) {
    std::tie(rows.targets[arc], rows.lengths[arc]) = scratch[arc - rows.offsets[node]];
  }
}

void keep_first_of_each_target(Adjacency& rows) {
  Arc kept = 0;
  for (Node node = 0; node < rows.node_count(); ++node) {
    const auto arcs = rows.arcs(node);
    rows.offsets[node] = kept;
    Node previous = kNoNode;
    for (const Arc arc : arcs) {
      const Node target = rows.targets[arc];
      rows.targets[kept] = target;
      if (!rows.lengths.empty()) rows.lengths[kept] = rows.lengths[arc];
      kept += target != std::exchange(previous, target);
    }
  }
  rows.offsets.back() = kept;
  rows.targets.resize(kept);
  if (!rows.lengths.empty()) rows.lengths.resize(kept);
}

bool rises_strictly(std::span<const Node> row) {
  return std::ranges::adjacent_find(row, std::greater_equal{}) == row.end();
}

}  // namespace

void normalize_rows(Adjacency& adjacency, const Context& context) {
  std::atomic<bool> has_duplicates = false;
  const std::size_t grain =
      1 + kArcsPerTask * adjacency.node_count() / (1 + adjacency.targets.size());
  parallel_ranges(adjacency.node_count(), grain, context, [&](Node begin, Node end) {
    std::vector<std::pair<Node, double>> scratch;
    bool repeats = false;
    for (Node node = begin; node < end; ++node) {
      if (rises_strictly(adjacency.neighbors(node))) continue;
      sort_row(adjacency, node, scratch);
      repeats = repeats || !rises_strictly(adjacency.neighbors(node));
    }
    if (repeats) has_duplicates = true;
  });
  if (has_duplicates) keep_first_of_each_target(adjacency);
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
