#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace drbc {

/// What a run of walks teaches, laid out in the order of training.
struct SkipGramBatch {
  struct Step {
    Node node;
    /// How many nodes were seen near it.
    std::uint32_t near;
    float rate;
  };

  std::vector<Step> steps = {};
  /// For each step in turn, the nodes seen near it and then `negatives` nodes of noise.
  std::vector<Node> others = {};
  std::size_t negatives = 0;
};

/// Logistic regression that tells near nodes from noise, by the product of a node's row of
/// `embeddings` and the other's row of `contexts`. All rows have `kNode2VecDimensions` numbers.
void train_skip_gram(const SkipGramBatch& batch, std::span<float> embeddings,
                     std::span<float> contexts);

}  // namespace drbc
