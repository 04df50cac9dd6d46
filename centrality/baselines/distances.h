#pragma once

#include <span>
#include <vector>

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// The distances from a source to the nodes that it reaches, itself included.
struct Reach {
  Node nodes = 0;
  /// A node at the longest distance.
  Node farthest = 0;
  double longest = 0;
  double total = 0;
};

/// One result for each source, of which no two may be the same. Follows lengths if `rows` has them.
/// A node counts as many times as `counts` says, or once if that is empty.
std::vector<Reach> measure_reach(const Adjacency& rows, std::span<const Node> sources,
                                 const Context& context, std::span<const Node> counts = {});

}  // namespace drbc
