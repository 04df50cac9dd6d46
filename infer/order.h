#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace drbc {

/// The `count` nodes with the highest scores, best first, with ties in order of node id. Throws
/// `Error` if a score is NaN.
std::vector<Node> best_nodes(std::span<const double> scores, std::size_t count);

}  // namespace drbc
