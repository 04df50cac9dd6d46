#include "centrality/source_order.h"

namespace drbc {

// The breadth-first tree in preorder, where each subtree is one run.
Buffer<Node> order_by_nearness(const Block& block) {
  const Node size = block.graph.node_count();
  Buffer<Node> subtree_sizes(size, 1);
  for (Node node = size - 1; node > 0; --node) {
    subtree_sizes[block.parents[node]] += subtree_sizes[node];
  }
  Buffer<Node> order(size, 0);
  Buffer<Node> next_places(size, 1);
  for (Node node = 1; node < size; ++node) {
    const Node place = next_places[block.parents[node]];
    next_places[block.parents[node]] += subtree_sizes[node];
    next_places[node] = place + 1;
    order[place] = node;
  }
  return order;
}

}  // namespace drbc
