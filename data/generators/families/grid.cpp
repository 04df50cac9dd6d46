#include <algorithm>
#include <cmath>

#include "data/generators/family.h"
#include "data/generators/terrain.h"

namespace drbc {
namespace {

/// Fills a box one cross-section after another, so only the last may be incomplete.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const Node nodes = draft.node_count();
  const auto layers = static_cast<Node>(given.at("layers"));
  const auto width =
      static_cast<Node>(std::max(1L, std::lround(std::sqrt(nodes / given.at("stretch") / layers))));
  const double diagonals = given.at("diagonals");
  const Node section = width * layers;
  draft.expect_edges(((layers > 1 ? 3 : 2) + diagonals) * nodes);
  draft.points.reserve(nodes);
  for (Node node = 0; node < nodes; ++node) {
    const Node x = node / section;
    const Node y = node % width;
    const Node z = node % section / width;
    draft.points.push_back({1.0 * x, 1.0 * y, 1.0 * z});
    if (x > 0) draft.link(node, node - section);
    if (y > 0) draft.link(node, node - 1);
    if (z > 0) draft.link(node, node - width);
    if (x > 0 && y > 0 && random.chance(diagonals)) draft.link(node, node - section - 1);
  }
  Buffer<double> costs(draft.edges().size());
  for (double& cost : costs) cost = random.uniform();
  draft.thin(costs, std::lround((1 - given.at("removed")) * costs.size()));
}

}  // namespace

Family grid_family() {
  return {.name = "grid",
          .summary = "A connected grid with edges missing, like a city's streets",
          .draw = draw,
          .parameters = {{"removed", 0.2, {0, 1}, "Share of edges removed; a spanning tree stays"},
                         {"diagonals", 0, {0, 1}, "Share of squares that have a diagonal"},
                         {.name = "layers",
                          .fallback = 1,
                          .limits = {1, 1000},
                          .help = "Layers; more than one make a 3D lattice",
                          .whole = true},
                         kStretch.with_default(1)},
          .has_coordinates = true};
}

}  // namespace drbc
