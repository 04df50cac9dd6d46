#pragma once

#include "centrality/probes.h"

namespace drbc {

/// The bytes of rows and shortcuts that a block's probes read and write, had there been no cache.
/// For an undirected block that is probed in levels or on a hierarchy.
double probe_traffic(const Block& block, Probes probes, const Context& context);

/// The bytes that all threads together read or write in a second, going through memory in order.
double memory_bandwidth(const Context& context);

}  // namespace drbc
