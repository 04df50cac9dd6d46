#include <algorithm>
#include <numeric>
#include <vector>

#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

/// After Kumar et al. (FOCS 2000): a new page takes its links from an earlier one, its prototype.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const Node nodes = draft.node_count();
  const double links_per_node = given.at("degree") / 2;
  const double twins = given.at("twins");
  const double copied = given.at("copied");
  const double linked = given.at("linked");
  draft.expect_edges(links_per_node * nodes);
  // The first nodes link among themselves, so that later ones have whole lists to copy.
  const auto founders =
      static_cast<Node>(std::min<double>(nodes, 2 + 4 * links_per_node + nodes / 50.0));

  // Fresh links go to nodes that are no one's copy; a link to a twin would tell it from the others.
  std::vector<Node> originals(founders);
  std::iota(originals.begin(), originals.end(), 0);

  std::vector<std::vector<Node>> links(nodes);
  for (Node node = 0; node < nodes; ++node) {
    const Node prototype = random.below(std::max(node, founders));
    const std::vector<Node>& model = links[prototype];
    std::vector<Node> own;
    if (node >= founders && random.chance(twins)) {
      own = model;
    } else {
      if (node >= founders) originals.push_back(node);
      // The mean of this power law is about 1.
      const double scale = draw_power_law({0.36, 100}, 2.5, random);
      own.resize(std::max<std::size_t>(1, draw_rounded(scale * links_per_node, random)));
      const std::size_t start = random.below(model.size());
      for (std::size_t link = 0; link < own.size(); ++link) {
        if (!random.chance(copied) || draft.edges().empty()) {
          own[link] = originals[random.below(originals.size())];
        } else if (link < model.size()) {
          own[link] = model[(start + link) % model.size()];
        } else {
          own[link] = draft.edges()[random.below(draft.edges().size())].target;
        }
      }
    }
    for (const Node target : own) draft.link(node, target);
    if (random.chance(linked)) draft.link(node, prototype);
    links[node] = std::move(own);
  }
}

}  // namespace

Family copying_family() {
  return {"copying",
          "New nodes copy an earlier node's links, like web pages; has many twins",
          draw,
          {kMeanDegree,
           {"twins", 0.4, {0, 0.95}, "Share of nodes that copy all their prototype's links"},
           {"copied", 0.6, {0, 1}, "Share of the other nodes' links that are copied"},
           {"linked", 0.1, {0, 1}, "Chance that a node also links to its prototype"}}};
}

}  // namespace drbc
