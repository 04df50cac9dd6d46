#include <algorithm>
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/adapted/std_array.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "data/generators/family.h"
#include "data/generators/terrain.h"
#include "graph/parallel.h"

BOOST_GEOMETRY_REGISTER_STD_ARRAY_CS(boost::geometry::cs::cartesian)

namespace drbc {
namespace {

/// Up to this degree the nodes stand for cells, which meet in faces and so form no triangles.
constexpr std::size_t kMostFaces = 6;

/// Each point's nearest, then each point's second nearest, and so on up to `count`, which must be
/// below the number of points.
Buffer<Node> nearest_points(const Draft& draft, std::size_t count) {
  namespace index = boost::geometry::index;
  using Entry = std::pair<Point, Node>;
  constexpr std::size_t kPointsPerTask = 1024;
  std::vector<Entry> entries;
  entries.reserve(draft.node_count());
  for (const Point& point : draft.points) entries.emplace_back(point, entries.size());
  const index::rtree<Entry, index::linear<16>> tree(entries);
  // In the tree's order, each search finds in the cache what the last one used.
  entries.assign(tree.begin(), tree.end());

  Buffer<Node> nearest(count * entries.size());
  parallel_ranges(entries.size(), kPointsPerTask, draft.context(), [&](Node begin, Node end) {
    std::vector<Entry> found;
    for (const Entry& centre : std::span(entries).subspan(begin, end - begin)) {
      found.clear();
      tree.query(index::nearest(centre.first, count + 1), std::back_inserter(found));
      std::ranges::sort(found, {}, [&](const Entry& entry) {
        return boost::geometry::comparable_distance(centre.first, entry.first);
      });
      for (std::size_t rank = 0; rank < count; ++rank) {
        nearest[rank * entries.size() + centre.second] = found[rank + 1].second;
      }
    }
  });
  return nearest;
}

/// Nodes take turns to link to their next nearest, until they have `degree` neighbours.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const auto degree = static_cast<std::size_t>(given.at("degree"));
  draft.expect_edges(given.at("degree") * draft.node_count() / 2);
  draft.points = Terrain(3, given, random).scatter(draft.node_count(), random, draft.context());
  const Node nodes = draft.node_count();
  const std::size_t turns = std::min<std::size_t>(degree + 11, nodes - 1);
  const Buffer<Node> nearest = nearest_points(draft, turns);

  Buffer<Node> neighbors(degree * nodes);
  Buffer<std::uint8_t> degrees(nodes, 0);
  const auto around = [&](Node node) {
    return std::span(&neighbors[degree * node], degrees[node]);
  };
  const auto fits = [&](Node a, Node b) {
    if (degrees[a] >= degree || degrees[b] >= degree) return false;
    const std::span<Node> known = around(a);
    if (std::ranges::find(known, b) != known.end()) return false;
    return degree > kMostFaces || std::ranges::find_first_of(known, around(b)) == known.end();
  };
  for (std::size_t turn = 0; turn < turns; ++turn) {
    for (Node a = 0; a < nodes; ++a) {
      const Node b = nearest[turn * nodes + a];
      if (!fits(a, b)) continue;
      neighbors[degree * a + degrees[a]++] = b;
      neighbors[degree * b + degrees[b]++] = a;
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
