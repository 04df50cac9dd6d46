#include "model/aggregator.h"

namespace drbc {

Aggregator sum_aggregator() {
  return {"sum", [](float /*degree*/, float /*sources*/) { return Aggregator::Scales{}; }};
}

}  // namespace drbc
