#include <cmath>
#include <vector>

#include "data/generators/delaunay.h"
#include "data/generators/distributions.h"
#include "data/generators/family.h"
#include "data/generators/terrain.h"

namespace drbc {
namespace {

/// Builds the roads that save the longest detours first, and bridges only where it must.
void draw(const Arguments& given, Random& random, Draft& draft) {
  constexpr double kWhim = 0.12;
  constexpr double kBridgeCost = 1;
  const Terrain terrain(2, given, random);
  draft.points = terrain.scatter(draft.node_count(), random, draft.context());
  std::vector<double> costs;
  for (const auto [a, b, redundancy] : triangulate(draft.points, draft.context())) {
    const bool bridge = !terrain.contains(midpoint(draft.points[a], draft.points[b]));
    draft.link(a, b);
    costs.push_back(redundancy + kWhim * draw_normal(random) + (bridge ? kBridgeCost : 0));
  }
  draft.thin(costs, std::lround(given.at("degree") * draft.node_count() / 2));
}

}  // namespace

Family road_family() {
  return {.name = "road",
          .summary = "A thinned Delaunay triangulation with chains and dead ends, like a road map",
          .draw = draw,
          .parameters = {{"degree", 2.9, {2, 6}, "Mean degree of the junctions"},
                         kStretch,
                         kHoles,
                         kUnevenness},
          .shared_defaults = {{"subdivided", 0.3}, {"leaves", 0.08}},
          .has_coordinates = true};
}

}  // namespace drbc
