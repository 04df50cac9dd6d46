#pragma once

#include <vector>

#include "graph/buffer.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// A part of a graph that no shortest path leaves and then re-enters: a biconnected component, or
/// in a directed graph a weak component. Its nodes are numbered in breadth-first order.
struct Block {
  /// Lengths are scaled to a mean near 1.
  Graph graph;
  /// Each node's number in the whole graph.
  Buffer<Node> nodes;
  /// How many nodes of the whole graph enter the block at each node, that node included. Each
  /// stands for that many sources and that many targets.
  Buffer<double> weights;
  /// The breadth-first tree from node 0, directions ignored.
  Buffer<Node> parents;
  Buffer<Node> depths;

  /// The depth that leaves out the last tenth of the nodes, and so any long tails.
  [[nodiscard]] Node usual_depth() const { return depths[depths.size() * 9 / 10]; }
  [[nodiscard]] bool is_small_world() const { return usual_depth() <= 12; }
};

/// A node's betweenness is its `separated` count plus its weighted betweenness in each block that
/// holds it (Puzis et al. 2012; Sariyüce et al. 2013).
struct Decomposition {
  /// Largest first. Bridges, and so all trees, are left out.
  std::vector<Block> blocks;
  /// For each node, the pairs of other nodes that fall apart without it.
  std::vector<double> separated;
};

/// Takes time near linear in the graph's size.
Decomposition decompose(const Graph& graph, const Context& context = {});

}  // namespace drbc
