#include "centrality/baselines/triangles.h"

#include <algorithm>
#include <atomic>
#include <span>
#include <utility>

#include "graph/parallel.h"

namespace drbc {
namespace {

constexpr std::size_t kNodesPerTask = 128;

/// A neighbour, and the arcs between it and the node: one or two.
struct Tie {
  Node node;
  std::uint32_t arcs;
};

template <class Visit>
void for_each_tie(const Graph& graph, Node node, const Visit& visit) {
  const std::span<const Node> out = graph.out().neighbors(node);
  const std::span<const Node> in = graph.in().neighbors(node);
  auto back = in.begin();
  for (const Node target : out) {
    for (; back != in.end() && *back < target; ++back) visit(Tie{*back, 1});
    const bool both_ways = back != in.end() && *back == target;
    back += both_ways;
    visit(Tie{target, both_ways ? 2U : 1U});
  }
  for (; back != in.end(); ++back) visit(Tie{*back, 1});
}

/// Each node's ties to nodes of higher degree, of which there are at most sqrt(2m).
class UpwardTies {
 public:
  explicit UpwardTies(const Graph& graph) : starts_(graph.node_count() + 1, 0) {
    Buffer<std::uint64_t> heights(graph.node_count());
    for (const Node node : graph.nodes()) {
      heights[node] =
          std::uint64_t{graph.out().degree(node) + graph.in().degree(node)} << 32 | node;
    }
    ties_.resize(graph.edge_count() + 1);
    Arc count = 0;
    for (const Node node : graph.nodes()) {
      for_each_tie(graph, node, [&](Tie tie) {
        ties_[count] = tie;
        count += heights[tie.node] > heights[node];
      });
      starts_[node + 1] = count;
    }
  }

  std::span<const Tie> operator[](Node node) const {
    return {ties_.data() + starts_[node], ties_.data() + starts_[node + 1]};
  }

 private:
  Buffer<Arc> starts_;
  Buffer<Tie> ties_;
};

/// How a node stands to the one whose upward ties are being matched.
struct Mark {
  /// The arcs of its tie, or 0 if it has none.
  std::uint32_t arcs = 0;
  std::uint32_t triangles = 0;
};

/// Counts the triangles whose lowest corner is `low`. `marks` is blank before and after.
void count_from(Node low, const UpwardTies& upward, std::span<Mark> marks,
                std::span<Triangles> counts) {
  const std::span<const Tie> ties = upward[low];
  if (ties.size() < 2) return;
  for (const Tie tie : ties) marks[tie.node].arcs = tie.arcs;
  std::uint64_t own = 0;
  for (const Tie middle : ties) {
    std::uint32_t on_tie = 0;
    // Adding zero for an open pair is cheaper than a branch, which dense graphs would mispredict.
    for (const Tie high : upward[middle.node]) {
      const std::uint32_t ways = middle.arcs * high.arcs * marks[high.node].arcs;
      marks[high.node].triangles += ways;
      on_tie += ways;
    }
    marks[middle.node].triangles += on_tie;
    own += on_tie;
  }
  const auto credit = [&](Node node, std::uint64_t ways) {
    if (ways > 0) std::atomic_ref(counts[node].present).fetch_add(ways, std::memory_order_relaxed);
  };
  credit(low, own);
  for (const Tie tie : ties) credit(tie.node, std::exchange(marks[tie.node], {}).triangles);
}

}  // namespace

std::vector<Triangles> count_triangles(const Graph& graph, const Context& context) {
  const UpwardTies upward(graph);
  std::vector<Triangles> counts(graph.node_count());
  std::vector<Buffer<Mark>> marks(context.threads);
  parallel_for(counts.size() / kNodesPerTask + 1, context, [&](std::size_t task, int worker) {
    marks[worker].resize(counts.size());
    const Node end = std::min((task + 1) * kNodesPerTask, counts.size());
    for (Node node = task * kNodesPerTask; node < end; ++node) {
      std::uint64_t arcs = 0;
      for_each_tie(graph, node, [&](Tie tie) {
        counts[node].possible += 2 * arcs * tie.arcs;
        arcs += tie.arcs;
      });
      count_from(node, upward, marks[worker], counts);
    }
  });
  return counts;
}

}  // namespace drbc
