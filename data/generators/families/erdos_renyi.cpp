#include <algorithm>

#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

/// Skips from edge to edge (Batagelj and Brandes, Physical Review E 71, 2005).
void draw(const Arguments& given, Random& random, Draft& draft) {
  const double nodes = draft.node_count();
  const double p = given.contains("p")
                       ? given.at("p")
                       : std::min(1.0, given.at("degree") / std::max(1.0, nodes - 1));
  draft.expect_edges(p * nodes * (nodes - 1) / 2);
  const Trials pairs(p);
  for (Node source = 1; source < draft.node_count(); ++source) {
    Node target = pairs.draw_failures(random);
    while (target < source) {
      draft.link(source, target);
      target += 1 + pairs.draw_failures(random);
    }
  }
}

}  // namespace

Family erdos_renyi_family() {
  return {"erdos-renyi",
          "Every pair is linked with the same chance",
          draw,
          {kMeanDegree,
           {.name = "p", .limits = {0, 1}, .help = "Chance of each edge", .replaces = "degree"}}};
}

}  // namespace drbc
