#include "centrality/source_order.h"
#include <numeric>

namespace drbc {

Buffer<Node> order_by_nearness(const Block& block) {
  const Node size = block.graph.node_count();
  Buffer<Node> order(size);
  if (getenv("BFSORDER")) { std::iota(order.begin(), order.end(), 0); return order; }
  Buffer<Node> subtree_sizes(size, 1);
  for (Node node = size - 1; node > 0; --node) subtree_sizes[block.parents[node]] += subtree_sizes[node];
  Buffer<Node> next_place(size);
  next_place[0] = 1;
  order[0] = 0;
  for (Node node = 1; node < size; ++node) {
    const Node place = next_place[block.parents[node]];
    next_place[block.parents[node]] += subtree_sizes[node];
    next_place[node] = place + 1;
    order[place] = node;
  }
  return order;
}

}  // namespace drbc
