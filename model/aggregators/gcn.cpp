#include <cmath>

#include "model/aggregator.h"

namespace drbc {

/// The paper's, after Kipf and Welling's graph convolution.
Aggregator gcn_aggregator() {
  return {"gcn", [](float degree, float /*sources*/) {
            const float scale = 1 / std::sqrt(degree + 1);
            return Aggregator::Scales{.receiving = scale, .sending = scale};
          }};
}

}  // namespace drbc
