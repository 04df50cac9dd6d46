#pragma once

#include <vector>

#include "graph/buffer.h"
#include "graph/graph.h"

namespace drbc {

/// Breadth-first trees that span a graph, directions ignored. Nodes are known by their rank: the
/// place at which the search met them. Each tree is a run of ranks that starts with its root.
struct SearchForest {
  Buffer<Node> node_of_rank;
  Buffer<Node> rank_of_node;
  /// By rank, as a rank. A root is its own parent.
  Buffer<Node> parents;
  /// The first rank of each tree, and then the node count.
  std::vector<Node> tree_starts;
};

/// The first tree grows from the node of highest degree.
SearchForest grow_search_forest(const Graph& graph);

}  // namespace drbc
