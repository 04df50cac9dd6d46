#pragma once

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// Whether exact scores take about a second or less. It judges by the sizes of the graph's blocks,
/// so the answer is the same on every machine.
bool exact_is_quick(const Graph& graph, const Context& context);

}  // namespace drbc
