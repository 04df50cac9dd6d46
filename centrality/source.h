#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "graph/graph.h"

namespace drbc {

/// A source of shortest paths, and how much its paths count.
struct Source {
  Node node = 0;
  float uncertainty = 0;  ///< The chance that a draw would have missed this source.
  double weight = 1;
  /// About how many hops it lies from other nodes, give or take a constant.
  float remoteness = 0;
};

using StartLevels = std::array<std::size_t, 64>;

/// The level on which each source of a joint breadth-first search sets out. Remote ones start
/// early, so that paths through the middle of the graph run in step.
inline StartLevels start_levels(std::span<const Source> sources) {
  const float most = std::ranges::max(sources, {}, &Source::remoteness).remoteness;
  StartLevels levels{};
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    levels[lane] = std::lround(most - sources[lane].remoteness);
  }
  return levels;
}

/// The arcs that a search follows, by the node that they leave and by the node that they enter.
struct Ways {
  const Adjacency& out;
  const Adjacency& in;
};

/// The dependencies of a run of nodes: for each node, one for each source of a batch.
template <class Value>
struct DependencyRun {
  Node begin;
  Node end;
  const Value* dependencies;
  /// From the source, or 0 where it does not reach. Only `Credit::linear` fills them.
  const Value* distances;
};

/// Nodes that include all that a search reached.
struct Reached {
  Node node_count = 0;
  /// If empty, all nodes.
  std::span<const Node> few = {};

  /// Calls `visit(begin, end)` on runs of at most `longest` nodes that cover them.
  template <class Visit>
  void for_each_run(Node longest, const Visit& visit) const {
    for (const Node node : few) visit(node, node + 1);
    for (Node node = 0; few.empty() && node < node_count; node += longest) {
      visit(node, std::min(node + longest, node_count));
    }
  }
};

}  // namespace drbc
