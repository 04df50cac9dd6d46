#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <functional>
#include <utility>
#include <vector>

#include "data/generators/family.h"

namespace drbc {
namespace {

/// Holme and Kim (Physical Review E 65, 2002), step for step as NetworkX reads it.
class Growth {
 public:
  Growth(Node m, Random& random, Draft& draft)
      : m_(m), random_(random), draft_(draft), nodes_(draft.node_count()) {
    tickets_.reserve(std::size_t{2} * m * nodes_.size());
    for (Node node = 0; node < m; ++node) tickets_.push_back(node);
  }

  void add(Node source, double triangle_chance) {
    draw_targets(source);
    Node target = kNoNode;
    for (Node edge = 0; edge < m_; ++edge) {
      const bool closes = edge > 0 && random_.chance(triangle_chance);
      Node end = closes ? draw_unlinked_neighbor(target, source) : kNoNode;
      if (end == kNoNode) {
        end = target = targets_.back();
        targets_.pop_back();
      }
      link(source, end);
    }
    tickets_.insert(tickets_.end(), m_, source);
  }

 private:
  struct State {
    boost::container::small_vector<Node, 8> neighbors;
    Node drawn_by = kNoNode;
    Node linked_by = kNoNode;
  };

  void draw_targets(Node source) {
    targets_.clear();
    while (targets_.size() < m_) {
      const Node node = tickets_[random_.below(tickets_.size())];
      if (std::exchange(nodes_[node].drawn_by, source) != source) targets_.push_back(node);
    }
    // NetworkX pops them from a hash set, low bits first. So the same nodes keep coming first and
    // grow into larger hubs, as they did in the paper's graphs.
    const Node slots = m_ < 5 ? 8 : m_ < 19 ? 32 : 128;
    std::ranges::stable_sort(targets_, std::greater{},
                             [&](Node node) { return node & (slots - 1); });
  }

  /// Shuffles only as far as the first that fits, so that a hub costs no more than any other node.
  Node draw_unlinked_neighbor(Node target, Node source) {
    auto& neighbors = nodes_[target].neighbors;
    for (std::size_t left = neighbors.size(); left > 0; --left) {
      std::swap(neighbors[left - 1], neighbors[random_.below(left)]);
      const Node node = neighbors[left - 1];
      if (node != source && nodes_[node].linked_by != source) return node;
    }
    return kNoNode;
  }

  void link(Node source, Node end) {
    tickets_.push_back(end);
    if (std::exchange(nodes_[end].linked_by, source) == source) return;
    nodes_[source].neighbors.push_back(end);
    nodes_[end].neighbors.push_back(source);
    draft_.link(source, end);
  }

  Node m_;
  Random& random_;
  Draft& draft_;
  Buffer<State> nodes_;
  /// Each node, about once for each of its edges.
  Buffer<Node> tickets_;
  std::vector<Node> targets_;
};

void draw(const Arguments& given, Random& random, Draft& draft) {
  const auto m = static_cast<Node>(given.at("m"));
  draft.require_more_nodes_than("m", m);
  draft.expect_edges(given.at("m") * draft.node_count());
  const double triangle_chance = given.at("p");
  Growth growth(m, random, draft);
  for (Node source = m; source < draft.node_count(); ++source) growth.add(source, triangle_chance);
}

}  // namespace

Family powerlaw_cluster_family() {
  return {"powerlaw-cluster",
          "Preferential attachment that also closes triangles (Holme-Kim); the paper's graphs",
          draw,
          {kEdgesPerNode, {"p", 0.05, {0, 1}, "Chance that an edge closes a triangle"}}};
}

}  // namespace drbc
