#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <utility>
#include <vector>

#include "data/generators/family.h"

namespace drbc {
namespace {

/// As in NetworkX, rewiring keeps the number of edges and an odd `k` counts as one less.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const Node nodes = draft.node_count();
  const Node reach = static_cast<Node>(given.at("k")) / 2;
  const double p = given.at("p");
  draft.require_more_nodes_than("k", 2 * reach);
  draft.expect_edges(static_cast<double>(reach) * nodes);

  boost::unordered_flat_set<std::pair<Node, Node>> moved;
  const auto linked = [&](Node a, Node b) {
    const auto [low, high] = std::minmax(a, b);
    const bool on_ring = std::min(high - low, nodes - (high - low)) <= reach;
    return on_ring != moved.contains({low, high});
  };
  const auto toggle = [&](Node a, Node b) {
    if (moved.erase(std::minmax(a, b)) == 0) moved.emplace(std::minmax(a, b));
  };
  std::vector<Node> degrees(nodes, 2 * reach);
  for (Node step = 1; step <= reach; ++step) {
    for (Node source = 0; source < nodes; ++source) {
      Node target = (source + step) % nodes;
      if (random.chance(p) && degrees[source] < nodes - 1) {
        const Node old_target = target;
        while (linked(source, target)) target = random.below(nodes);
        toggle(source, old_target);
        toggle(source, target);
        --degrees[old_target];
        ++degrees[target];
      }
      draft.link(source, target);
    }
  }
}

}  // namespace

Family watts_strogatz_family() {
  return {"watts-strogatz",
          "A ring with some edges rewired at random: a small world",
          draw,
          {{.name = "k",
            .fallback = 8,
            .limits = {2, 1000},
            .help = "Neighbours of each node on the ring",
            .whole = true},
           {"p", 0.1, {0, 1}, "Chance that an edge is rewired"}}};
}

}  // namespace drbc
