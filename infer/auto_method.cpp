#include "infer/auto_method.h"

#include <algorithm>
#include <vector>

#include "centrality/baselines/trees.h"
#include "centrality/blocks.h"
#include "centrality/exact.h"

namespace drbc {
namespace {

constexpr double kQuickSeconds = 1;
/// A block's nodes times its arcs, past which even the easiest kind is not quick.
constexpr double kLargeCore = 5e9;

/// Whether a component is large even without its trees. Stops as soon as it knows, so that a large
/// graph need not be split into blocks twice.
bool has_large_core(const Graph& graph) {
  std::vector<bool> taken(graph.node_count());
  for (const Branch& branch : peel_trees(graph)) taken[branch.child] = true;
  std::vector<Node> members;
  const auto take = [&](Node node) {
    if (!taken[node]) members.push_back(node);
    taken[node] = true;
  };
  for (const Node first : graph.nodes()) {
    members.clear();
    take(first);
    double arcs = 0;
    for (std::size_t next = 0; next < members.size();) {
      const Node member = members[next++];
      std::ranges::for_each(graph.out().neighbors(member), take);
      if (graph.directed()) std::ranges::for_each(graph.in().neighbors(member), take);
      arcs += graph.out().degree(member);
      if (arcs * static_cast<double>(members.size()) > kLargeCore) return true;
    }
  }
  return false;
}

}  // namespace

bool exact_is_quick(const Graph& graph, const Context& context) {
  if (exact_seconds(graph) <= kQuickSeconds) return true;
  if (has_large_core(graph)) return false;
  double seconds = 0;
  for (const Block& block : decompose(graph, context).blocks) seconds += exact_seconds(block.graph);
  return seconds <= kQuickSeconds;
}

}  // namespace drbc
