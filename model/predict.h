#pragma once

#include "centrality/estimate.h"
#include "centrality/sample.h"
#include "model/model.h"

namespace drbc {

/// A guided model estimates betweenness, with intervals. Any other gives scores that only rank, and
/// throws `UsageError` for a directed or weighted graph.
Estimate predict(const Model& model, const Graph& graph, const SamplingOptions& options = {},
                 const Context& context = {});

/// The encoder's row for each node. Throws `UsageError` for a guided model, which sees only blocks.
Matrix embed(const Model& model, const Graph& graph, const Context& context = {});

}  // namespace drbc
