#include "report/connections.h"

// GCC raises this falsely inside Boost.Graph's edge iterator.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <algorithm>
#include <boost/graph/adjacency_matrix.hpp>
#include <boost/graph/circle_layout.hpp>
#include <boost/graph/kamada_kawai_spring_layout.hpp>
#include <boost/graph/prim_minimum_spanning_tree.hpp>
#include <cmath>
#include <limits>

#include "centrality/hop_search.h"

namespace drbc {
namespace {

using Hops = std::vector<std::vector<double>>;
using Springs = boost::adjacency_matrix<boost::undirectedS, boost::no_property,
                                        boost::property<boost::edge_weight_t, double>>;
using Square = boost::square_topology<>;

constexpr double kNoPath = std::numeric_limits<double>::infinity();

/// In whichever direction is shorter.
Hops hops_between(const Graph& graph, std::span<const Node> nodes, const Context& context) {
  Hops hops(nodes.size(), std::vector(nodes.size(), kNoPath));
  HopSearch search;
  for (std::size_t a = 0; a < nodes.size(); ++a) {
    context.check_stop();
    const HopSearch::Dag dag = search.run(graph.out(), nodes[a]);
    std::vector<bool> reached(graph.node_count());
    for (const Node node : dag.reached) reached[node] = true;
    for (std::size_t b = 0; b < nodes.size(); ++b) {
      if (!reached[nodes[b]]) continue;
      hops[a][b] = hops[b][a] = std::min<double>(hops[a][b], dag.distances[nodes[b]]);
    }
  }
  return hops;
}

/// Lengths grow slowly with hops, so that one far node does not crush the rest together.
Springs springs_for(const Hops& hops) {
  double longest = 1;
  for (const std::vector<double>& row : hops) {
    for (const double count : row) longest = std::max(longest, count == kNoPath ? 0 : count);
  }
  Springs springs(hops.size());
  for (std::size_t a = 0; a < hops.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      add_edge(a, b, 1 + std::log(std::min(hops[a][b], longest + 1)), springs);
    }
  }
  return springs;
}

std::vector<Square::point_type> lay_out(const Springs& springs) {
  std::vector<Square::point_type> places(num_vertices(springs));
  boost::circle_graph_layout(springs, places.data(), 0.5);
  // The default test for being done may never pass.
  int moves = 0;
  const auto done = [&](double pull, auto /*node*/, const Springs& /*graph*/, bool /*global*/) {
    return ++moves > 20'000 || pull < 1e-4;
  };
  if (places.size() > 2) {
    boost::kamada_kawai_spring_layout(springs, places.data(), get(boost::edge_weight, springs),
                                      Square(), boost::side_length(1.0), done);
  }
  return places;
}

}  // namespace

Plot plot_connections(const Graph& graph, std::span<const Node> nodes,
                      std::span<const std::string> names, const Context& context) {
  const Hops hops = hops_between(graph, nodes, context);
  const Springs springs = springs_for(hops);
  const auto places = lay_out(springs);
  std::vector<std::size_t> parents(nodes.size());
  boost::prim_minimum_spanning_tree(springs, parents.data());

  Series edges{"An edge", Style::links};
  Series paths{"A path through other nodes", Style::dashed_links};
  Series dots;
  const auto mark = [&](std::size_t at) { return Mark{places[at][0], places[at][1]}; };
  for (std::size_t a = 0; a < nodes.size(); ++a) {
    dots.marks.push_back({places[a][0], places[a][1], names[a], std::to_string(a + 1)});
    for (std::size_t b = 0; b < a; ++b) {
      const bool joins = hops[a][b] < kNoPath && (parents[a] == b || parents[b] == a);
      std::vector<Mark>& ends = hops[a][b] == 1 ? edges.marks : paths.marks;
      if (hops[a][b] == 1 || joins) ends.insert(ends.end(), {mark(a), mark(b)});
    }
  }
  return {.caption = "How they connect", .series = {edges, paths, dots}};
}

}  // namespace drbc
