#pragma once

#include <string>

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// `u v` or `u v length` lines that read back as the same graph, given its direction. A node with
/// no edges is written as the loop `z z`.
std::string format_edge_list(const Graph& graph, const Context& context = {});

}  // namespace drbc
