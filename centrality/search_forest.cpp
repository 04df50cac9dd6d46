#include "centrality/search_forest.h"

#include <algorithm>
#include <cstdint>

namespace drbc {
namespace {

/// How many queue places ahead of the search its rows are fetched.
constexpr Node kLookahead = 8;

class ForestBuilder {
 public:
  explicit ForestBuilder(const Graph& graph) : graph_(graph), met_(graph.node_count() / 64 + 1, 0) {
    forest_.node_of_rank.resize(graph.node_count());
    forest_.rank_of_node.resize(graph.node_count());
    forest_.parents.resize(graph.node_count());
  }

  void grow_tree(Node root) {
    if (has_met(root)) return;
    const Node start = size_;
    forest_.tree_starts.push_back(start);
    meet(root, start);
    for (Node rank = start; rank < size_ && size_ < graph_.node_count(); ++rank) {
      scan(graph_.out(), rank);
      if (graph_.directed()) scan(graph_.in(), rank);
    }
  }

  SearchForest finish() && {
    forest_.tree_starts.push_back(size_);
    return std::move(forest_);
  }

 private:
  [[nodiscard]] bool has_met(Node node) const { return (met_[node / 64] >> (node % 64) & 1) != 0; }

  void meet(Node node, Node parent) {
    met_[node / 64] |= std::uint64_t{1} << (node % 64);
    forest_.node_of_rank[size_] = node;
    forest_.rank_of_node[node] = size_;
    forest_.parents[size_++] = parent;
  }

  void scan(const Adjacency& rows, Node rank) {
    if (rank + 2 * kLookahead < size_) {
      __builtin_prefetch(&rows.offsets[forest_.node_of_rank[rank + 2 * kLookahead]]);
      __builtin_prefetch(rows.neighbors(forest_.node_of_rank[rank + kLookahead]).data());
    }
    for (const Node neighbor : rows.neighbors(forest_.node_of_rank[rank])) {
      if (!has_met(neighbor)) meet(neighbor, rank);
    }
  }

  const Graph& graph_;
  Buffer<std::uint64_t> met_;
  SearchForest forest_;
  Node size_ = 0;
};

}  // namespace

SearchForest grow_search_forest(const Graph& graph) {
  ForestBuilder builder(graph);
  if (graph.node_count() > 0) {
    builder.grow_tree(
        std::ranges::max(graph.nodes(), {}, [&](Node node) { return graph.out().degree(node); }));
  }
  for (const Node node : graph.nodes()) builder.grow_tree(node);
  return std::move(builder).finish();
}

}  // namespace drbc
