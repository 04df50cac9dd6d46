#pragma once

#include <span>
#include <vector>

#include "data/generators/draft.h"

namespace drbc {

struct DelaunayEdge {
  Node a;
  Node b;
  /// The edge's length over that of the shortest way round a triangle beside it. Near 1 the edge
  /// saves little, as along the hull; 0 if there is no triangle.
  double redundancy;
};

/// The Delaunay triangulation of points in the plane, whose coordinates must not be negative.
std::vector<DelaunayEdge> triangulate(std::span<const Point> points, const Context& context);

}  // namespace drbc
