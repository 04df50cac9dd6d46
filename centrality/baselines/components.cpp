#include "centrality/baselines/components.h"

#include <algorithm>

#include "graph/builder.h"

namespace drbc {

Components connected_components(const Graph& graph) {
  Components components{.of_node = std::vector<Node>(graph.node_count(), kNoNode), .sizes = {}};
  std::vector<Node> members;
  const auto reach = [&](Node node) {
    if (components.of_node[node] != kNoNode) return;
    components.of_node[node] = components.sizes.size();
    members.push_back(node);
  };
  for (const Node first : graph.nodes()) {
    members.clear();
    reach(first);
    for (std::size_t next = 0; next < members.size();) {
      const Node member = members[next++];
      std::ranges::for_each(graph.out().neighbors(member), reach);
      if (graph.directed()) std::ranges::for_each(graph.in().neighbors(member), reach);
    }
    if (!members.empty()) components.sizes.push_back(members.size());
  }
  return components;
}

Graph largest_component(const Graph& graph, const Context& context) {
  const auto [of_node, sizes] = connected_components(graph);
  const Node largest = std::ranges::max_element(sizes) - sizes.begin();
  EdgeList kept{.direction = graph.direction()};
  std::vector<Node> new_ids(graph.node_count());
  for (const Node node : graph.nodes()) {
    if (of_node[node] == largest) new_ids[node] = kept.node_count++;
  }
  const EdgeList all = edges_of(graph);
  for (std::size_t edge = 0; edge < all.edges.size(); ++edge) {
    const auto [source, target] = all.edges[edge];
    if (of_node[source] != largest) continue;
    kept.edges.push_back({new_ids[source], new_ids[target]});
    if (graph.weighted()) kept.lengths.push_back(all.lengths[edge]);
  }
  return build_graph(kept, context).graph;
}

}  // namespace drbc
