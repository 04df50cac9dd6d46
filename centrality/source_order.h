#pragma once

#include "centrality/blocks.h"

namespace drbc {

/// The block's nodes in an order that keeps close nodes close. Runs of it make batches whose levels
/// line up, and strata that probes can stand for.
Buffer<Node> order_by_nearness(const Block& block);

}  // namespace drbc
