#pragma once

#include <span>
#include <string_view>

namespace drbc {

/// A way to weigh the states of a node's neighbours. To add one, write a file in `aggregators/` and
/// list it in `CMakeLists.txt`; every device and the gradients then have it.
struct Aggregator {
  /// A state that passes from one node to another is multiplied by a scale of each.
  struct Scales {
    float receiving = 1;
    float sending = 1;
  };

  std::string_view name;
  /// `sources` is the node's degree, plus one if it counts among its own neighbours.
  Scales (*scales)(float degree, float sources);
};

/// The first is the default.
std::span<const Aggregator> aggregators();

}  // namespace drbc
