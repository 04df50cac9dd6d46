#pragma once

#include <optional>

#include "centrality/hierarchy.h"

namespace drbc {

/// What is left of taking a graph's nodes out one by one, each time joining its neighbours.
struct Contraction {
  /// The nodes, in the order in which they were taken out.
  Buffer<Node> order;
  /// A row for each entry of `order`, whose `higher` ends are nodes of the graph.
  Shortcuts climbing;
  /// Has no rows if the graph is undirected.
  Shortcuts descending;
};

struct ContractionLimits {
  /// As in `Hierarchy`.
  double slack = 1;
  /// How many pairs of neighbours may be looked at.
  double work = 0;
  /// How many shortcuts may climb.
  double shortcuts = 0;
};

/// Takes out nodes of low degree first. Gives up as soon as it foresees too much work, or
/// counts too many routes.
std::optional<Contraction> contract(const Graph& graph, ContractionLimits limits,
                                    const Context& context);

}  // namespace drbc
