#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

void draw(const Arguments& given, Random& random, Draft& draft) {
  draft.expect_edges(given.at("degree") * draft.node_count() / 2);
  const std::vector<double> degrees =
      draw_degrees(draft.node_count(), given.at("degree"), given.at("exponent"), random);
  WeightedNodes ends;
  for (Node node = 0; node < draft.node_count(); ++node) ends.add(node, degrees[node]);
  link_by_weight(ends, ends, ends.total() / 2, random, draft);
}

}  // namespace

Family chung_lu_family() {
  return {
      "chung-lu", "Power-law degrees and no other structure", draw, {kMeanDegree, kDegreeExponent}};
}

}  // namespace drbc
