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

#include "graph/parallel.h"

namespace drbc {
namespace {

using Hops = std::vector<std::vector<double>>;
using Springs = boost::adjacency_matrix<boost::undirectedS, boost::no_property,
                                        boost::property<boost::edge_weight_t, double>>;
using Square = boost::square_topology<>;

constexpr double kNoPath = std::numeric_limits<double>::infinity();

/// A breadth-first search that ends at its last target, since top nodes often lie close together.
std::vector<double> hops_from(const Graph& graph, Node source, std::span<const Node> targets) {
  std::vector<bool> is_target(graph.node_count());
  for (const Node target : targets) is_target[target] = true;
  std::vector<Node> hops(graph.node_count(), kNoNode);
  hops[source] = 0;
  std::vector<Node> queue{source};
  std::size_t missing = targets.size() - 1;
  for (std::size_t head = 0; head < queue.size() && missing > 0; ++head) {
    for (const Node other : graph.out().neighbors(queue[head])) {
      if (hops[other] != kNoNode) continue;
      hops[other] = hops[queue[head]] + 1;
      queue.push_back(other);
      missing -= is_target[other];
    }
  }
  std::vector<double> found;
  for (const Node target : targets)
    found.push_back(hops[target] == kNoNode ? kNoPath : hops[target]);
  return found;
}

/// In whichever direction is shorter.
Hops hops_between(const Graph& graph, std::span<const Node> nodes, const Context& context) {
  Hops hops(nodes.size());
  parallel_for(nodes.size(), context,
               [&](std::size_t a, int /*worker*/) { hops[a] = hops_from(graph, nodes[a], nodes); });
  for (std::size_t a = 0; a < nodes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) hops[a][b] = hops[b][a] = std::min(hops[a][b], hops[b][a]);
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
