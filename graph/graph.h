#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <ranges>
#include <span>

#include "graph/buffer.h"

namespace drbc {

using Node = std::uint32_t;
/// A position in `Adjacency::targets`. An undirected edge is two arcs.
using Arc = std::uint32_t;

inline constexpr Node kNoNode = std::numeric_limits<Node>::max();
inline constexpr std::size_t kMaxNodes = 500'000'000;
inline constexpr std::size_t kMaxEdges = 2'000'000'000;

enum class Direction { undirected, directed };

/// Compressed sparse rows. Each row rises strictly and leaves out its own node.
struct Adjacency {
  Buffer<Arc> offsets = {0};
  Buffer<Node> targets = {};
  /// One positive, finite length for each arc, or none if every arc is one hop.
  Buffer<double> lengths = {};

  [[nodiscard]] Node node_count() const { return static_cast<Node>(offsets.size() - 1); }
  [[nodiscard]] Node degree(Node node) const { return offsets[node + 1] - offsets[node]; }
  [[nodiscard]] auto arcs(Node node) const {
    return std::views::iota(offsets[node], offsets[node + 1]);
  }
  [[nodiscard]] std::span<const Node> neighbors(Node node) const {
    return {targets.data() + offsets[node], degree(node)};
  }
  [[nodiscard]] double length(Arc arc) const { return lengths.empty() ? 1 : lengths[arc]; }
};

/// An immutable simple graph on the nodes 0..n-1. Make one with the functions of `builder.h`.
class Graph {
 public:
  Graph() = default;
  /// For an undirected graph, `out` must hold both arcs of each edge.
  Graph(Adjacency out, Direction direction);

  Graph(Graph&&) = default;
  Graph& operator=(Graph&&) = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() = default;

  [[nodiscard]] Node node_count() const { return out_.node_count(); }
  [[nodiscard]] auto nodes() const { return std::views::iota(Node{0}, node_count()); }
  [[nodiscard]] std::size_t arc_count() const { return out_.targets.size(); }
  [[nodiscard]] std::size_t edge_count() const { return arc_count() / (directed() ? 1 : 2); }

  /// The pairs that one node could lie between, and so the most betweenness that it can have.
  [[nodiscard]] double pairs_of_others() const;

  [[nodiscard]] Direction direction() const { return direction_; }
  [[nodiscard]] bool directed() const { return direction_ == Direction::directed; }
  [[nodiscard]] bool weighted() const { return !out_.lengths.empty(); }

  [[nodiscard]] const Adjacency& out() const { return out_; }
  /// The same object as `out()` in an undirected graph.
  [[nodiscard]] const Adjacency& in() const { return directed() ? in_ : out_; }

 private:
  Adjacency out_;
  Adjacency in_ = {.offsets = {}};
  Direction direction_ = Direction::undirected;
};

}  // namespace drbc
