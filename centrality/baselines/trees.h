#pragma once

#include <vector>

#include "graph/graph.h"

namespace drbc {

/// An edge of a tree that hangs on the rest of a graph.
struct Branch {
  Node child;
  Node parent;
  double length;
};

/// Removes leaves until none is left, and lists them in that order. Of a component that is a tree,
/// one node stays. A directed graph loses nothing. Takes linear time.
std::vector<Branch> peel_trees(const Graph& graph);

}  // namespace drbc
