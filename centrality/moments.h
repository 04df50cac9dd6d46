#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "graph/buffer.h"
#include "graph/graph.h"

namespace drbc {

/// What the probes tell of a node. Each is a sum over probes, whose weights add up to 1.
enum class Moment {
  mean,      ///< Of the dependency, with linear credit.
  variance,  ///< Of `mean` as an estimate, had the probes been drawn independently.
  root,      ///< The mean square root of the dependency, which outliers move little.
  far,       ///< The part of `mean` from sources more than two hops away.
  farther,   ///< More than three.
  hits,      ///< The share of probes in which the dependency is not zero.
  distance,  ///< The mean distance from the sources, counting 0 where they do not reach.
};
inline constexpr std::size_t kMomentCount = 7;

class Moments {
 public:
  Moments() = default;
  explicit Moments(Node node_count)
      : node_count_(node_count), sums_(kMomentCount * node_count, 0) {}

  [[nodiscard]] std::span<const float> operator[](Moment moment) const {
    return std::span(sums_).subspan(static_cast<std::size_t>(moment) * node_count_, node_count_);
  }
  /// All moments, one after the other.
  [[nodiscard]] std::span<float> sums() { return sums_; }
  [[nodiscard]] std::size_t node_count() const { return node_count_; }

  /// Adds `other` to this, and clears it.
  void absorb(Moments& other) {
    std::ranges::transform(sums_, other.sums_, sums_.begin(), std::plus{});
    std::ranges::fill(other.sums_, 0);
  }

 private:
  std::size_t node_count_ = 0;
  Buffer<float> sums_;
};

}  // namespace drbc
