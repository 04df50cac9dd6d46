#include <algorithm>
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/adapted/std_array.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <iterator>
#include <utility>
#include <vector>

#include "data/generators/family.h"
#include "data/generators/terrain.h"

BOOST_GEOMETRY_REGISTER_STD_ARRAY_CS(boost::geometry::cs::cartesian)

namespace drbc {
namespace {

/// Up to this degree the nodes stand for cells, which meet in faces and so form no triangles.
constexpr std::size_t kMostFaces = 6;

/// For each point the `count` nearest, itself included, nearest first.
std::vector<std::vector<Node>> nearest_points(const Draft& draft, std::size_t count) {
  namespace index = boost::geometry::index;
  using Entry = std::pair<Point, Node>;
  std::vector<Entry> entries;
  entries.reserve(draft.node_count());
  for (const Point& point : draft.points) entries.emplace_back(point, entries.size());
  const index::rtree<Entry, index::linear<16>> tree(entries);

  std::vector<std::vector<Node>> nearest(entries.size());
  for (const Entry& centre : tree) {
    draft.context().check_stop();
    entries.clear();
    tree.query(index::nearest(centre.first, count), std::back_inserter(entries));
    std::ranges::sort(entries, {}, [&](const Entry& entry) {
      return boost::geometry::comparable_distance(centre.first, entry.first);
    });
    for (const Entry& entry : entries) nearest[centre.second].push_back(entry.second);
  }
  return nearest;
}

/// Nodes take turns to link to their next nearest, until they have `degree` neighbours.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const auto degree = static_cast<std::size_t>(given.at("degree"));
  draft.expect_edges(given.at("degree") * draft.node_count() / 2);
  draft.points = Terrain(3, given, random).scatter(draft.node_count(), random, draft.context());
  const std::vector<std::vector<Node>> nearest = nearest_points(draft, degree + 12);

  std::vector<std::vector<Node>> neighbors(draft.node_count());
  const auto fits = [&](Node a, Node b) {
    const std::vector<Node>& around = neighbors[a];
    if (around.size() >= degree || neighbors[b].size() >= degree) return false;
    if (std::ranges::find(around, b) != around.end()) return false;
    return degree > kMostFaces || std::ranges::find_first_of(around, neighbors[b]) == around.end();
  };
  for (std::size_t turn = 1; turn < nearest[0].size(); ++turn) {
    for (Node a = 0; a < draft.node_count(); ++a) {
      const Node b = nearest[a][turn];
      if (!fits(a, b)) continue;
      neighbors[a].push_back(b);
      neighbors[b].push_back(a);
      draft.link(a, b);
    }
  }
}

}  // namespace

Family mesh_3d_family() {
  return {.name = "mesh-3d",
          .summary = "Near neighbours in a solid with holes and uneven density, like a volume mesh",
          .draw = draw,
          .parameters =
              {{.name = "degree",
                .fallback = 14,
                .limits = {3, 40},
                .help = "Highest degree: 4 for the cells of a tetrahedral mesh, 14 for its corners",
                .whole = true},
               kStretch,
               kHoles,
               kUnevenness},
          .has_coordinates = true};
}

}  // namespace drbc
