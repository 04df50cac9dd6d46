#pragma once

#include <drbc/drbc.h>

#include <algorithm>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <map>

namespace drbc {

/// The edges of any Boost.Graph graph that can list its vertices and edges, in the form that
/// `Ranker` takes. Node i is the i-th of `vertices(graph)`.
template <class BoostGraph>
class BoostEdges {
 public:
  using Vertex = typename boost::graph_traits<BoostGraph>::vertex_descriptor;

  /// Every edge is one hop.
  explicit BoostEdges(const BoostGraph& graph)
      : vertices_(vertices(graph).first, vertices(graph).second) {
    const auto node_of = numbering();
    for (const auto& edge : boost::make_iterator_range(edges(graph))) {
      edges_.emplace_back(node_of(source(edge, graph)), node_of(target(edge, graph)));
    }
  }

  /// `lengths` is an edge property map, such as `get(boost::edge_weight, graph)`.
  template <class LengthMap>
  BoostEdges(const BoostGraph& graph, LengthMap lengths) : BoostEdges(graph) {
    for (const auto& edge : boost::make_iterator_range(edges(graph))) {
      lengths_.push_back(static_cast<double>(get(lengths, edge)));
    }
  }

  [[nodiscard]] Vertex vertex(std::uint32_t node) const { return vertices_[node]; }

  /// The view lasts as long as this object.
  explicit(false) operator GraphView() const {
    return {vertices_.size(), edges_, lengths_, boost::is_directed_graph<BoostGraph>::value};
  }

 private:
  /// Needs no vertex index, which some graphs lack and a filtered graph has gaps in.
  [[nodiscard]] auto numbering() const {
    if constexpr (std::is_integral_v<Vertex>) {
      std::vector<std::uint32_t> nodes(vertices_.empty() ? 0 : std::ranges::max(vertices_) + 1);
      for (std::uint32_t node = 0; node < vertices_.size(); ++node) nodes[vertices_[node]] = node;
      return [nodes = std::move(nodes)](Vertex vertex) { return nodes[vertex]; };
    } else {
      std::map<Vertex, std::uint32_t> nodes;
      for (std::uint32_t node = 0; node < vertices_.size(); ++node) nodes[vertices_[node]] = node;
      return [nodes = std::move(nodes)](const Vertex& vertex) { return nodes.at(vertex); };
    }
  }

  std::vector<Vertex> vertices_;
  std::vector<NodePair> edges_;
  std::vector<double> lengths_;
};

}  // namespace drbc
