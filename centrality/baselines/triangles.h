#pragma once

#include <cstdint>
#include <vector>

#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// The triangles at a node, and how many its arcs could form. Each choice of arcs counts, so a
/// triangle of two-way edges counts eight times.
struct Triangles {
  std::uint64_t present = 0;
  std::uint64_t possible = 0;

  [[nodiscard]] double share() const { return present == 0 ? 0 : 1.0 * present / possible; }
};

std::vector<Triangles> count_triangles(const Graph& graph, const Context& context);

}  // namespace drbc
