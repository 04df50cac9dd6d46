#include <vector>

#include "data/generators/delaunay.h"
#include "data/generators/family.h"
#include "data/generators/terrain.h"

namespace drbc {
namespace {

std::vector<DelaunayEdge> mesh_edges(const Terrain& terrain, const Draft& draft) {
  // Slivers along the hull would be short cuts that no real mesh has.
  constexpr double kSliver = 0.985;
  std::vector<DelaunayEdge> edges = triangulate(draft.points, draft.context());
  std::erase_if(edges, [&](const DelaunayEdge& edge) {
    return edge.redundancy > kSliver ||
           !terrain.contains(midpoint(draft.points[edge.a], draft.points[edge.b]));
  });
  return edges;
}

/// Moves each point to the centre of itself and its neighbours, which evens out the triangles.
void smooth(const std::vector<DelaunayEdge>& edges, std::vector<Point>& points) {
  const std::vector<Point> before = points;
  std::vector<int> counts(points.size(), 1);
  const auto pull = [&](Node node, Node toward) {
    ++counts[node];
    for (int axis = 0; axis < 2; ++axis) {
      points[node][axis] += (before[toward][axis] - points[node][axis]) / counts[node];
    }
  };
  for (const DelaunayEdge& edge : edges) {
    pull(edge.a, edge.b);
    pull(edge.b, edge.a);
  }
}

void draw(const Arguments& given, Random& random, Draft& draft) {
  const Terrain terrain(2, given, random);
  draft.points = terrain.scatter(draft.node_count(), random, draft.context());
  for (int round = 0; round < given.at("smoothing"); ++round) {
    smooth(mesh_edges(terrain, draft), draft.points);
  }
  for (const DelaunayEdge& edge : mesh_edges(terrain, draft)) draft.link(edge.a, edge.b);
}

}  // namespace

Family mesh_2d_family() {
  return {.name = "mesh-2d",
          .summary = "A triangle mesh of a region with holes and uneven density",
          .draw = draw,
          .parameters = {{.name = "smoothing",
                          .fallback = 2,
                          .limits = {0, 20},
                          .help = "Rounds that even out the triangles",
                          .whole = true},
                         kStretch,
                         kHoles,
                         kUnevenness},
          .has_coordinates = true};
}

}  // namespace drbc
