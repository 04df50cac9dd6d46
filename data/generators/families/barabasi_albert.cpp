#include <utility>
#include <vector>

#include "data/generators/family.h"

namespace drbc {
namespace {

/// Grows from a star, as NetworkX does.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const auto m = static_cast<Node>(given.at("m"));
  draft.require_more_nodes_than("m", m);
  draft.expect_edges(given.at("m") * draft.node_count());
  for (Node leaf = 1; leaf <= m; ++leaf) draft.link(leaf, 0);

  std::vector<Node> drawn_by(draft.node_count(), kNoNode);
  std::vector<Node> targets;
  for (Node source = m + 1; source < draft.node_count(); ++source) {
    targets.clear();
    while (targets.size() < m) {
      const Node node = draft.draw_by_degree(random);
      if (std::exchange(drawn_by[node], source) != source) targets.push_back(node);
    }
    for (const Node target : targets) draft.link(source, target);
  }
}

}  // namespace

Family barabasi_albert_family() {
  return {"barabasi-albert", "Preferential attachment", draw, {kEdgesPerNode}};
}

}  // namespace drbc
