#include "data/generators/delaunay.h"

#include <algorithm>
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>
#include <cstdint>

namespace drbc {
namespace {

/// A Voronoi diagram whose construction can be interrupted.
struct Diagram : boost::polygon::voronoi_diagram<double> {
  explicit Diagram(const Context& context) : context(context) {}

  template <class... Events>
  auto _insert_new_edge(const Events&... events) {  // NOLINT: the builder calls it by this name.
    context.check_stop();
    return voronoi_diagram::_insert_new_edge(events...);
  }

  const Context& context;
};

/// The point on the far side of a Voronoi edge.
Node across(const Diagram::edge_type& edge) { return edge.twin()->cell()->source_index(); }

}  // namespace

std::vector<DelaunayEdge> triangulate(std::span<const Point> points, const Context& context) {
  double extent = 1;
  for (const Point& point : points) extent = std::max({extent, point[0], point[1]});
  // The builder is exact on 32-bit integers.
  const auto snap = [&](double x) { return static_cast<std::int32_t>(x / extent * 0x1p30); };
  boost::polygon::voronoi_builder<std::int32_t> builder;
  for (const Point& point : points) builder.insert_point(snap(point[0]), snap(point[1]));
  Diagram diagram(context);
  builder.construct(&diagram);

  std::vector<DelaunayEdge> edges;
  for (const Diagram::edge_type& border : diagram.edges()) {
    const Node a = border.cell()->source_index();
    const Node b = across(border);
    if (a > b) continue;
    double redundancy = 0;
    for (const Node c : {across(*border.next()), across(*border.prev())}) {
      if (c == b) continue;
      const double detour = distance(points[a], points[c]) + distance(points[c], points[b]);
      redundancy = std::max(redundancy, distance(points[a], points[b]) / detour);
    }
    edges.push_back({a, b, redundancy});
  }
  return edges;
}

}  // namespace drbc
