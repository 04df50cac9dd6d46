#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "centrality/source.h"

namespace drbc {

/// An arc that lies on a shortest path from the source.
struct Link {
  Node from;
  Node to;
};

/// An arc that lies on shortest paths from the sources whose bits are set.
struct LaneLink {
  static constexpr std::size_t kLanes = 32;

  Node from;
  Node to;
  std::uint32_t lanes;
};

/// The shortest paths from `kLaneCount` sources. It is a view, valid
/// until that search runs again.
template <class LinkType, class Distance, std::size_t kLaneCount>
struct PathDag {
  static constexpr std::size_t kLanes = kLaneCount;

  /// In each lane, all links into a node come before any link out of it.
  std::span<const LinkType> links;
  /// The nodes that any source reaches.
  std::span<const Node> reached;
  /// For each node, from a single source; meaningless where that does not reach it.
  const Distance* distances = nullptr;
  Node node_count = 0;

  [[nodiscard]] Reached cover() const {
    // Without lanes, a node on its own costs as much as several in a run.
    const bool is_few = reached.size() * (kLanes == 1 ? 8 : 1) < node_count;
    return {node_count, is_few ? reached : std::span<const Node>()};
  }
};

}  // namespace drbc
