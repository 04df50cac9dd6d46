#pragma once

#include "centrality/moments.h"
#include "centrality/probes.h"

namespace drbc {

/// Searches from each probe, and sums up what the searches tell of each node.
Moments measure_probes(const Block& block, const Probes& probes, const Context& context);

}  // namespace drbc
