#pragma once

#include <cstddef>

#include "graph/buffer.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

struct Edge {
  Node source;
  Node target;
};

/// Edges as a reader or generator finds them, with any loops and duplicates.
struct EdgeList {
  std::size_t node_count = 0;
  Direction direction = Direction::undirected;
  Buffer<Edge> edges = {};
  /// One length for each edge, or none.
  Buffer<double> lengths = {};
};

struct BuiltGraph {
  Graph graph;
  std::size_t loops_dropped = 0;
  std::size_t duplicates_merged = 0;
};

/// Drops loops and keeps the shortest of parallel edges. Throws `Error` past the size limits, for
/// an end point that is no node, and for a length that is not positive and finite.
BuiltGraph build_graph(const EdgeList& list, const Context& context = {});

/// The graph's edges, each once, sorted by source and then target.
EdgeList edges_of(const Graph& graph);

/// Brings rows that are in any order, and may hold a target twice, to `Adjacency`'s invariant.
void normalize_rows(Adjacency& adjacency, const Context& context);

}  // namespace drbc
