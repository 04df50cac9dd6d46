#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "centrality/path_dag.h"
#include "graph/context.h"

namespace drbc {

/// Breadth-first search from one source for each bit of `Mask` at once (Then et al., VLDB 2014).
/// One visit to an arc serves all sources that reach it on the same level, so a source starts early
/// by its depth in the block: paths through the middle of the graph then run in step.
/// Owns its scratch space, so keep one for each thread.
template <class Mask>
class LaneSearch {
 public:
  static constexpr std::size_t kLanes = std::numeric_limits<Mask>::digits;
  static constexpr std::size_t kMaxHops = std::numeric_limits<std::uint8_t>::max();
  using Dag = PathDag<LaneLink<Mask>, std::uint8_t, kLanes>;

  enum class Distances { skip, record };

  explicit LaneSearch(Distances distances) : distances_(distances) {}

  /// Ignores lengths. Recorded distances are right only if `levels() <= kMaxHops` afterwards.
  Dag run(const Adjacency& rows, std::span<const Node> depths, std::span<const Source> sources,
          const Context& context);

  [[nodiscard]] std::size_t levels() const { return level_; }
  /// The lanes whose sources reached a node.
  [[nodiscard]] Mask reached_by(Node node) const { return ~unseen_[node]; }

 private:
  struct Visit {
    Node node;
    Mask lanes;
  };

  void reset(const Adjacency& rows);
  void arrive(Node node, Mask lanes);
  void form_frontier(const Adjacency& rows);
  void record_distances();
  void expand_frontier(const Adjacency& rows);

  Distances distances_;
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
  Buffer<LaneLink<Mask>> links_;
  std::size_t link_count_ = 0;
  Buffer<std::uint8_t> hops_;
  std::array<std::size_t, kLanes> start_levels_{};
  std::size_t level_ = 0;
};

extern template class LaneSearch<std::uint16_t>;
extern template class LaneSearch<std::uint32_t>;
extern template class LaneSearch<std::uint64_t>;

}  // namespace drbc
