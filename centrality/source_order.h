#pragma once

#include "centrality/blocks.h"

namespace drbc {

/// The block's nodes in an order that keeps close nodes close. Runs of it make batches whose levels
/// line up, and strata that probes can stand for.
Buffer<Node> order_by_nearness(const Block& block);

/// The nodes as a row of small balls, each beside the last. On a mesh, their searches stay closer
/// than those of a subtree, which is long and thin.
Buffer<Node> order_in_balls(const Adjacency& rows, std::size_t ball_size);

}  // namespace drbc
