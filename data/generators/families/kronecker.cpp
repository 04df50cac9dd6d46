#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

/// The nodes among which an edge's end may still fall.
struct Span {
  Node first;
  Node size;

  /// It has no branch, since the half is a matter of chance. One node is left as it is.
  void halve(bool upper) {
    const Node moves = upper & (size > 1);
    first += moves * ((size + 1) / 2);
    size = (size + 1 - moves) / 2;
  }
};

/// Drops each edge through nested quadrants of the adjacency matrix (R-MAT). Halving spans of
/// nodes, rather than picking bits, allows any node count.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const double a = given.at("a");
  const double a_b = a + given.at("b");
  const double a_b_c = a_b + given.at("c");
  const double total = a_b_c + given.at("d");
  const double edges = given.at("degree") * draft.node_count() / 2;
  draft.expect_edges(edges);
  for (std::size_t left = draw_rounded(edges, random); left > 0; --left) {
    Span rows{0, draft.node_count()};
    Span columns = rows;
    while (rows.size > 1 || columns.size > 1) {
      const double quadrant = random.uniform(0, total);
      rows.halve(quadrant >= a_b);
      columns.halve((quadrant >= a) ^ (quadrant >= a_b) ^ (quadrant >= a_b_c));
    }
    draft.link(rows.first, columns.first);
  }
}

}  // namespace

Family kronecker_family() {
  constexpr Range kWeights{0.001, 1};
  return {"kronecker",
          "Stochastic Kronecker graph of the matrix [a b; c d], by default Graph500's",
          draw,
          {kMeanDegree,
           {"a", 0.57, kWeights, "Weight of edges within the core"},
           {"b", 0.19, kWeights, "Weight of edges from the core to the periphery"},
           {"c", 0.19, kWeights, "Weight of edges from the periphery to the core"},
           {"d", 0.05, kWeights, "Weight of edges within the periphery"}}};
}

}  // namespace drbc
