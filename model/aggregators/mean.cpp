#include <algorithm>

#include "model/aggregator.h"

namespace drbc {

Aggregator mean_aggregator() {
  return {"mean", [](float /*degree*/, float sources) {
            return Aggregator::Scales{.receiving = 1 / std::max(1.0F, sources)};
          }};
}

}  // namespace drbc
