#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "graph/builder.h"
#include "graph/context.h"
#include "graph/random.h"

namespace drbc {

using Point = std::array<double, 3>;

inline double distance(const Point& a, const Point& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

inline Point midpoint(const Point& a, const Point& b) {
  return {(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2};
}

/// The undirected graph that a family is drawing. Loops and repeated edges are dropped later.
class Draft {
 public:
  Draft(Node nodes, const Context& context) : list_{.node_count = nodes}, context_(context) {}

  [[nodiscard]] Node node_count() const { return list_.node_count; }
  [[nodiscard]] std::span<const Edge> edges() const { return list_.edges; }
  [[nodiscard]] const Context& context() const { return context_; }

  /// Throws `UsageError` unless the node count is above this value of the named parameter.
  void require_more_nodes_than(std::string_view parameter, Node value) const;
  /// Makes room for about this many edges, and refuses at once a number past the limit.
  void expect_edges(double count);
  void link(Node a, Node b) {
    if (list_.edges.size() % kEdgesPerPoll == 0) poll();
    list_.edges.push_back({a, b});
  }
  /// A node drawn in proportion to its degree. There must be an edge.
  [[nodiscard]] Node draw_by_degree(Random& random) const;

  /// Keeps `count` edges, or more if that many cannot hold each component together: a spanning
  /// forest, and then the cheapest of the others. `costs` has an entry for each edge.
  void thin(std::span<const double> costs, std::size_t count);

  [[nodiscard]] Graph build() const { return build_graph(list_, context_).graph; }

  /// A place for each node, or none.
  std::vector<Point> points;

 private:
  static constexpr std::size_t kEdgesPerPoll = 1 << 12;

  /// Throws if the caller asked to stop, or if the edges have passed the limit.
  void poll() const;

  EdgeList list_;
  const Context& context_;
};

}  // namespace drbc
