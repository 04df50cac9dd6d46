#include "centrality/source_order.h"

namespace drbc {

Buffer<Node> order_by_nearness(const Block& block) {
  const Node size = block.graph.node_count();
  Buffer<Node> order(size);
  return order;
}

}  // namespace drbc
