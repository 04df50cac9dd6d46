#include "centrality/source_order.h"

#include <algorithm>
#include <vector>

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

Buffer<Node> order_in_balls(const Adjacency& rows, std::size_t ball_size) {
  Buffer<Node> order;
  std::vector<bool> placed(rows.node_count());
  std::vector<Node> waiting;
  std::vector<Node> ball;
  for (Node first = 0; first < rows.node_count(); ++first) {
    for (waiting = {first}; !waiting.empty();) {
      ball = {waiting.back()};
      waiting.pop_back();
      const std::size_t full = (order.size() / ball_size + 1) * ball_size;
      std::size_t next = 0;
      while (next < ball.size() && order.size() < full) {
        const Node node = ball[next++];
        if (placed[node]) continue;
        placed[node] = true;
        order.push_back(node);
        std::ranges::copy_if(rows.neighbors(node), std::back_inserter(ball),
                             [&](Node neighbor) { return !placed[neighbor]; });
      }
      waiting.insert(waiting.end(), ball.begin() + std::ptrdiff_t(next), ball.end());
    }
  }
  return order;
}

}  // namespace drbc
