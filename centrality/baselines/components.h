#pragma once

#include <span>
#include <vector>

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// Components are numbered in the order of their first nodes.
struct Components {
  std::vector<Node> of_node;
  std::vector<Node> sizes;
};

/// Connected components; in a directed graph, the weak ones.
Components connected_components(const Graph& graph);

/// The edges among `members`, which must rise. Each node is numbered by its place among them.
Graph induced_subgraph(const Graph& graph, std::span<const Node> members);

/// The first of the largest components, with its nodes renumbered in their old order.
Graph largest_component(const Graph& graph, const Context& context = {});

}  // namespace drbc
