#pragma once

#include "centrality/blocks.h"

namespace drbc {

/// About what share of a block's nodes and arcs a search meets, from some pilot searches. It is 1
/// unless the block is directed.
double search_coverage(const Block& block, const Context& context);

}  // namespace drbc
