#include <algorithm>
#include <cmath>

#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

/// Each block links a few hubs to many others. Small blocks fill up, which makes twins.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const Node nodes = draft.node_count();
  const double edges_per_node = given.at("degree") / 2;
  const double mixing = given.at("mixing");
  const double hub_share = given.at("hubs");
  draft.expect_edges(edges_per_node * nodes);
  const std::vector<double> weights = draw_degrees(nodes, 1, given.at("exponent"), random);
  WeightedNodes everyone;
  WeightedNodes all_hubs;
  for (const std::vector<Node>& block :
       draw_groups(nodes, given.at("smallest"), given.at("size_exponent"), random)) {
    const auto hub_count = static_cast<std::size_t>(std::ceil(hub_share * block.size()));
    WeightedNodes hubs;
    WeightedNodes others;
    for (std::size_t member = 0; member < block.size(); ++member) {
      const Node node = block[member];
      (member < hub_count ? hubs : others).add(node, weights[node]);
      if (member < hub_count) all_hubs.add(node, weights[node]);
      everyone.add(node, weights[node]);
    }
    if (hub_count == block.size()) continue;
    link_by_weight(hubs, others, (1 - mixing) * edges_per_node * block.size(), random, draft);
  }
  link_by_weight(all_hubs, everyone, mixing * edges_per_node * nodes, random, draft);
}

}  // namespace

Family bipartite_family() {
  return {"bipartite",
          "Near-bipartite blocks of hubs and followers, like votes or pages that share a template",
          draw,
          {kMeanDegree,
           kDegreeExponent,
           {"hubs", 0.1, {0.001, 0.5}, "Share of each block that is on its small side"},
           kSmallestGroup.with_default(50),
           kSizeExponent,
           kMixing.with_default(0.05)}};
}

}  // namespace drbc
