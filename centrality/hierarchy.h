#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <tuple>

#include "centrality/blocks.h"

namespace drbc {

/// The shortest routes between two nodes, among those whose inner nodes are below both.
struct Routes {
  double length;
  double count;
};

/// Rows of routes between each node and higher ones.
struct Shortcuts {
  Buffer<Arc> offsets = {0};
  Buffer<Node> higher = {};
  Buffer<Routes> routes = {};

  /// Plain pointers, which a compiler need not load again after each store of a vector.
  [[nodiscard]] auto view() const {
    return std::tuple(offsets.data(), higher.data(), routes.data());
  }
  [[nodiscard]] auto arcs(Node place) const {
    return std::views::iota(offsets[place], offsets[place + 1]);
  }
};

/// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, WEA 2008) that also counts
/// paths. Each shortest path of the block is, in exactly one way, some shortcuts that climb and
/// then some that descend. Nodes are known by their place, and higher ones come first.
struct Hierarchy {
  Buffer<Node> place_of_node;
  /// The block's weights, by place.
  Buffer<double> weights;
  Shortcuts climbing = {};
  /// Has no rows in an undirected block, where they are the same as `climbing`.
  Shortcuts descending = {};
  /// A route is as short as the best if it is at most this many times as long.
  double slack = 1;
  /// The largest count of a shortcut.
  double most_routes = 1;
};

/// Returns nothing where a hierarchy would not repay itself over `searches` sources. That is so
/// unless few nodes cut the block in two, as on a road map. The attempt costs little.
std::optional<Hierarchy> build_hierarchy(const Block& block, std::size_t searches,
                                         const Context& context);

}  // namespace drbc
