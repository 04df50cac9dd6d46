#pragma once

#include <cstddef>

#include "graph/context.h"
#include "graph/graph.h"
#include "model/architecture.h"
#include "model/model.h"

namespace drbc {

std::size_t feature_count(FeatureKind kind);

/// The input of a network that only ranks. Throws `UsageError` for a directed or weighted graph.
NetworkInput ranking_input(const Graph& graph, const Architecture& architecture,
                           const Context& context);

}  // namespace drbc
