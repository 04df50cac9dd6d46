#pragma once

#include <span>

namespace drbc {

/// A node's context row, and whether it was seen near the node being trained (1) or is noise (0).
struct Example {
  float* context;
  float label;
  float rate;
};

/// One step of logistic regression on `embedding` and on each example's row. All rows have
/// `kNode2VecDimensions` numbers.
void skip_gram_step(float* embedding, std::span<const Example> examples);

}  // namespace drbc
