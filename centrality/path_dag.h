#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "graph/graph.h"

namespace drbc {

/// A source of shortest paths, and how much its paths count.
struct Source {
  Node node = 0;
  float uncertainty = 0;  ///< The chance that a draw would have missed this source.
  double weight = 1;
};

/// An arc that lies on a shortest path from the source.
struct Link {
  Node from;
  Node to;
};

/// An arc that lies on shortest paths from the sources whose bits are set.
template <class Mask>
struct LaneLink {
  Node from;
  Node to;
  Mask lanes;
};

/// What every search yields: the shortest paths from `kLaneCount` sources. It is a view, valid
/// until that search runs again.
template <class LinkType, class Distance, std::size_t kLaneCount>
struct PathDag {
  static constexpr std::size_t kLanes = kLaneCount;

  /// In each lane, all links into a node come before any link out of it.
  std::span<const LinkType> links;
  /// The nodes that any source reaches.
  std::span<const Node> reached;
  /// `kLanes` for each node; meaningless where a source does not reach it.
  const Distance* distances = nullptr;
  Node node_count = 0;

  /// Calls `visit(begin, end)` on runs of at most `longest` nodes that cover the reached ones.
  template <class Visit>
  void for_each_run(Node longest, const Visit& visit) const {
    if (reached.size() * (kLanes == 1 ? 8 : 1) < node_count) {
      for (const Node node : reached) visit(node, node + 1);
      return;
    }
    for (Node node = 0; node < node_count; node += longest) {
      visit(node, std::min(node + longest, node_count));
    }
  }
};

/// Grows a buffer that is written past its logical end, without ever shrinking it.
template <class T>
void ensure_size(Buffer<T>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(std::max(size, buffer.size() + buffer.size() / 2));
}

}  // namespace drbc
