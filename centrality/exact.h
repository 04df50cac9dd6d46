#pragma once

#include <vector>

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// The betweenness of every node, by Brandes' algorithm in O(nm) time. End points are left out, and
/// an undirected graph counts each unordered pair once.
std::vector<double> exact_betweenness(const Graph& graph, const Context& context = {});

}  // namespace drbc
