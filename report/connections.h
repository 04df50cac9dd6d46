#pragma once

#include <span>
#include <string>

#include "graph/context.h"
#include "graph/graph.h"
#include "report/plot.h"

namespace drbc {

/// A drawing of a few nodes, numbered from 1, that lie closer the fewer hops part them. It shows
/// the edges among them, and the shortest longer paths that join up the rest. Takes at most one
/// search of the graph for each node.
Plot plot_connections(const Graph& graph, std::span<const Node> nodes,
                      std::span<const std::string> names, const Context& context);

}  // namespace drbc
