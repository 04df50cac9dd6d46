#include "centrality/baselines/components.h"

#include <algorithm>
#include <utility>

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

Graph induced_subgraph(const Graph& graph, std::span<const Node> members) {
  Buffer<Node> places(graph.node_count(), kNoNode);
  for (Node place = 0; place < members.size(); ++place) places[members[place]] = place;
  const Adjacency& all = graph.out();
  Adjacency kept;
  for (const Node member : members) {
    for (const Arc arc : all.arcs(member)) {
      if (places[all.targets[arc]] == kNoNode) continue;
      kept.targets.push_back(places[all.targets[arc]]);
      if (graph.weighted()) kept.lengths.push_back(all.lengths[arc]);
    }
    kept.offsets.push_back(kept.targets.size());
  }
  return {std::move(kept), graph.direction()};
}

Graph largest_component(const Graph& graph, const Context& context) {
  const Components components = connected_components(graph);
  context.check_stop();
  const Node largest = std::ranges::max_element(components.sizes) - components.sizes.begin();
  std::vector<Node> members;
  for (const Node node : graph.nodes()) {
    if (components.of_node[node] == largest) members.push_back(node);
  }
  return induced_subgraph(graph, members);
}

}  // namespace drbc
