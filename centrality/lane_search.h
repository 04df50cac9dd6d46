#pragma once

#include <cstdint>
#include <span>

#include "centrality/path_dag.h"
#include "graph/context.h"

namespace drbc {

/// Breadth-first search from 32 sources that lie close together, one for each bit of a mask (Then
/// et al., VLDB 2014). One link serves all sources that cross its arc on the same level.
/// Owns its scratch space, so keep one for each thread.
class LaneSearch {
 public:
  using Mask = decltype(LaneLink::lanes);
  using Dag = PathDag<LaneLink, std::uint8_t, LaneLink::kLanes>;

  /// Ignores lengths, and yields no distances.
  Dag run(const Adjacency& rows, std::span<const Source> sources, const Context& context);

 private:
  struct Visit {
    Node node;
    Mask lanes;
  };

  void reset(const Adjacency& rows);
  void arrive(std::span<const LaneLink> links);
  void form_frontier(const Adjacency& rows);
  void expand_frontier(const Adjacency& rows);

  Buffer<Mask> unseen_;
  /// The lanes that reach each node on the coming level, and the nodes that have any.
  Buffer<Mask> arriving_;
  Buffer<Node> arrivals_;
  std::size_t arrival_count_ = 0;
  Buffer<Visit> frontier_;
  std::size_t frontier_size_ = 0;
  std::size_t frontier_arcs_ = 0;
  Buffer<Node> reached_;
  std::size_t reached_count_ = 0;
  Buffer<LaneLink> links_;
  std::size_t link_count_ = 0;
};

}  // namespace drbc
