#include <algorithm>

#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

/// A Chung-Lu graph within each community and one over all of them.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const Node nodes = draft.node_count();
  draft.expect_edges(given.at("degree") * nodes / 2);
  const std::vector<double> degrees =
      draw_degrees(nodes, given.at("degree"), given.at("exponent"), random);
  const double inner_share = 1 - given.at("mixing");
  WeightedNodes everyone;
  for (const std::vector<Node>& community :
       draw_groups(nodes, given.at("smallest"), given.at("size_exponent"), random)) {
    WeightedNodes members;
    for (const Node node : community) {
      // A hub too large for its community spends the rest of its edges outside.
      const double inner = std::min<double>(inner_share * degrees[node], community.size() - 1);
      members.add(node, inner);
      everyone.add(node, degrees[node] - inner);
    }
    link_by_weight(members, members, members.total() / 2, random, draft);
  }
  link_by_weight(everyone, everyone, everyone.total() / 2, random, draft);
}

}  // namespace

Family communities_family() {
  return {"communities",
          "Planted communities with power-law degrees and sizes, like social networks",
          draw,
          {kMeanDegree, kDegreeExponent, kSmallestGroup, kSizeExponent, kMixing}};
}

}  // namespace drbc
