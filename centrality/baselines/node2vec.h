#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/context.h"
#include "graph/graph.h"
#include "graph/random.h"

namespace drbc {

inline constexpr std::size_t kNode2VecDimensions = 64;

struct Node2VecOptions {
  /// A walk steps back with weight 1 / p, and away from where it came with weight 1 / q. With both
  /// at 1 this is DeepWalk.
  double p = 1;
  double q = 2;
  std::size_t per_node = 5;
  std::size_t length = 40;
  std::size_t window = 5;
  std::size_t negatives = 5;
  std::uint64_t seed = kDefaultSeed;
};

/// A biased random walk, which follows directions and ignores lengths. It ends early at a dead end.
std::vector<Node> node2vec_walk(const Graph& graph, Node start, const Node2VecOptions& options,
                                Random& random);

/// Grover and Leskovec's embedding (KDD 2016): a row of `kNode2VecDimensions` for each node.
/// Walks are drawn in parallel, but trained on in turn, as each step builds on the last.
Buffer<float> node2vec(const Graph& graph, const Node2VecOptions& options = {},
                       const Context& context = {});

}  // namespace drbc
