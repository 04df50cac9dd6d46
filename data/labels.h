#pragma once

#include <filesystem>
#include <vector>

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// Exact betweenness, read from the `cache` folder or else computed and stored there. An empty path
/// means no cache. Entries are known by the graph's content, so any runs can share a cache.
std::vector<double> cached_betweenness(const Graph& graph, const std::filesystem::path& cache,
                                       const Context& context);

/// Turns betweenness into its raw form, if it was normalised as NetworkX does.
std::vector<double> raw_betweenness(const Graph& graph, std::vector<double> scores,
                                    const Context& context);

}  // namespace drbc
