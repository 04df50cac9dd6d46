#pragma once

#include <cstdint>
#include <string_view>

#include "graph/graph.h"

namespace drbc::testing {

/// A graph from a sketch such as "a b; b c 2.5". Nodes are letters, `a` being 0, and a third field
/// is a length.
Graph sketch(std::string_view edges, Direction direction = Direction::undirected);

Graph path(Node nodes);
/// The centre is node 0.
Graph star(Node leaves);
Graph grid(Node side);
/// Junction i is node 3i, and two parallel two-hop routes join each junction to the next.
Graph diamond_chain(Node diamonds, Direction direction = Direction::undirected);

struct RandomShape {
  Node nodes = 0;
  Node edges = 0;
  Direction direction = Direction::undirected;
  /// Lengths are whole numbers up to this, so that routes tie. With 0 there are none.
  int longest = 0;
};

/// Edges drawn uniformly at random.
Graph random_graph(const RandomShape& shape, std::uint64_t seed);

/// Edges drawn at random from the lines of a square grid, and from some of its diagonals.
Graph random_streets(const RandomShape& shape, std::uint64_t seed);

}  // namespace drbc::testing
