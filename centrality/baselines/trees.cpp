#include "centrality/baselines/trees.h"

namespace drbc {

std::vector<Branch> peel_trees(const Graph& graph) {
  if (graph.directed()) return {};
  const Adjacency& rows = graph.out();
  Buffer<Node> degrees(graph.node_count());
  for (const Node node : graph.nodes()) degrees[node] = rows.degree(node);
  std::vector<Branch> branches;
  for (const Node node : graph.nodes()) {
    for (Node leaf = node; degrees[leaf] == 1; leaf = branches.back().parent) {
      Arc arc = rows.offsets[leaf];
      while (degrees[rows.targets[arc]] == 0) ++arc;
      branches.push_back({leaf, rows.targets[arc], rows.length(arc)});
      degrees[leaf] = 0;
      --degrees[rows.targets[arc]];
    }
  }
  return branches;
}

}  // namespace drbc
