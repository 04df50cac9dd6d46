#include <ranges>

#include "centrality/baselines/centralities.h"
#include "centrality/baselines/components.h"
#include "centrality/baselines/distances.h"
#include "centrality/baselines/trees.h"

namespace drbc {
namespace {

/// A node together with the tree that hangs on it.
struct Subtree {
  Node size = 1;
  /// The sum of the distances from the node to the rest.
  double total = 0;
};

/// Searches only the core, which is what peeling leaves. Each of its nodes stands for its subtree.
void measure_core(const Graph& graph, std::span<const Node> members,
                  std::span<const Subtree> subtrees, std::span<Reach> reaches,
                  const Context& context) {
  const Graph core = induced_subgraph(graph, members);
  const Components components = connected_components(core);
  std::vector<double> within_subtrees(components.sizes.size());
  std::vector<Node> sizes;
  for (const Node place : core.nodes()) {
    within_subtrees[components.of_node[place]] += subtrees[members[place]].total;
    sizes.push_back(subtrees[members[place]].size);
  }
  const std::vector<Node> sources(core.nodes().begin(), core.nodes().end());
  const std::vector<Reach> found = measure_reach(core.in(), sources, context, sizes);
  for (const Node place : core.nodes()) {
    reaches[members[place]] = found[place];
    reaches[members[place]].total += within_subtrees[components.of_node[place]];
  }
}

std::vector<Reach> reach_of_every_node(const Graph& graph, const Context& context) {
  const std::vector<Branch> branches = peel_trees(graph);
  std::vector<Subtree> subtrees(graph.node_count());
  std::vector<Node> members(graph.nodes().begin(), graph.nodes().end());
  for (const auto [child, parent, length] : branches) {
    subtrees[parent].size += subtrees[child].size;
    subtrees[parent].total += subtrees[child].total + subtrees[child].size * length;
    members[child] = kNoNode;
  }
  std::erase(members, kNoNode);

  std::vector<Reach> reaches(graph.node_count());
  measure_core(graph, members, subtrees, reaches, context);
  // A step to a child brings its subtree nearer, and takes every other node further.
  for (const auto [child, parent, length] : std::views::reverse(branches)) {
    reaches[child] = reaches[parent];
    reaches[child].total += length * (reaches[parent].nodes - 2.0 * subtrees[child].size);
  }
  return reaches;
}

}  // namespace

std::vector<double> closeness_centrality(const Graph& graph, const Context& context) {
  std::vector<double> scores;
  scores.reserve(graph.node_count());
  for (const Reach& reach : reach_of_every_node(graph, context)) {
    const double others = reach.nodes - 1;
    scores.push_back(others == 0 ? 0 : others / reach.total * others / (graph.node_count() - 1));
  }
  return scores;
}

}  // namespace drbc
