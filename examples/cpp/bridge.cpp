// Two triangles are joined through node 3, which has few edges and the highest betweenness.
#include <drbc/drbc.h>

#include <cstdio>
#include <vector>

int main() {
  const std::vector<drbc::NodePair> edges = {{0, 1}, {1, 2}, {0, 2}, {2, 3},
                                             {3, 4}, {4, 5}, {5, 6}, {4, 6}};
  const drbc::Ranker ranker;
  for (const drbc::RankedNode& best : ranker.rank({.node_count = 7, .edges = edges}, 3)) {
    std::printf("node %u: %g\n", best.node, best.score);
  }
}
