#pragma once

#include "graph/graph.h"

namespace drbc {

/// Roughly, the share of two-hop routes through a node that no arc cuts short. It is zero only if
/// all are, as when the neighbours form a clique, and the node's betweenness is then zero too.
/// In a weighted graph an arc may be the longer way, so only a route back to its start is cut
/// short.
float openness(const Graph& graph, Node node);

}  // namespace drbc
