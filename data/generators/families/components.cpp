#include <algorithm>

#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

/// Each component is a tree, grown half by degree and half at random, and some more edges.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const double extra_per_node = given.at("degree") / 2 - 1;
  draft.expect_edges(given.at("degree") * draft.node_count() / 2);
  for (const std::vector<Node>& members :
       draw_groups(draft.node_count(), given.at("smallest"), given.at("size_exponent"), random)) {
    const std::size_t first_edge = draft.edges().size();
    const auto draw_member = [&](std::size_t among) {
      const std::span<const Edge> edges = draft.edges().subspan(first_edge);
      if (edges.empty() || random.chance(0.5)) return members[random.below(among)];
      return edges[random.below(edges.size())].target;
    };
    for (std::size_t member = 1; member < members.size(); ++member) {
      draft.link(members[member], draw_member(member));
    }
    for (std::size_t left = draw_rounded(extra_per_node * members.size(), random); left > 0;
         --left) {
      const Node source = draw_member(members.size());
      draft.link(source, draw_member(members.size()));
    }
  }
}

}  // namespace

Family components_family() {
  return {"components",
          "Many components whose sizes follow a power law",
          draw,
          {{"degree", 3, {2, 10'000}, kMeanDegree.help},
           kSmallestGroup.with_default(2),
           kSizeExponent.with_default(1.7)}};
}

}  // namespace drbc
