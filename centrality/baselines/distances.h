#pragma once

#include <span>
#include <vector>

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// The distances from a source to the other nodes that it reaches.
struct Reach {
  Node others = 0;
  double total = 0;
  double longest = 0;
  /// The first node at the longest distance.
  Node farthest = 0;
};

/// One result for each source. Follows lengths if `rows` has them.
std::vector<Reach> measure_reach(const Adjacency& rows, std::span<const Node> sources,
                                 const Context& context);

}  // namespace drbc
