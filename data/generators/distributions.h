#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "data/generators/draft.h"
#include "data/settings.h"
#include "graph/graph.h"
#include "graph/random.h"

namespace drbc {

/// Standard normal.
double draw_normal(Random& random);

/// With density proportional to x^-exponent on `limits`. The exponent must be above 1.
double draw_power_law(Range limits, double exponent, Random& random);

/// Trials that each succeed with one probability.
class Trials {
 public:
  explicit Trials(double probability)
      : probability_(probability), log_of_failure_(std::log1p(-probability)) {}

  /// How many fail before one succeeds, or `kMaxNodes` if that is less. Skipping that many nodes
  /// visits each with the probability, in time proportional to the visits.
  Node draw_failures(Random& random) const {
    if (probability_ <= 0) return kMaxNodes;
    if (probability_ >= 1) return 0;
    const double failures = std::log(1 - random.uniform()) / log_of_failure_;
    return static_cast<Node>(std::min<double>(failures, kMaxNodes));
  }

 private:
  double probability_;
  double log_of_failure_;
};

/// Rounds up or down at random, so that the mean is `value`.
std::size_t draw_rounded(double value, Random& random);

/// Expected degrees that follow a power law and have the given mean, largest first.
std::vector<double> draw_degrees(Node nodes, double mean, double exponent, Random& random);

/// Cuts `nodes` into groups whose sizes follow a power law from `smallest` up. The last group
/// takes what is left, and so may be smaller.
std::vector<std::vector<Node>> draw_groups(Node nodes, double smallest, double exponent,
                                           Random& random);

struct WeightedNodes {
  void add(Node node, double weight) {
    nodes.push_back(node);
    sums.push_back(total() + weight);
  }
  [[nodiscard]] double total() const { return sums.empty() ? 0 : sums.back(); }

  Buffer<Node> nodes;
  /// For each node, the sum of the weights up to and including its own.
  Buffer<double> sums;
};

/// Adds `count` edges, rounded at random, each with an end drawn by weight from either side.
void link_by_weight(const WeightedNodes& left, const WeightedNodes& right, double count,
                    Random& random, Draft& draft);

}  // namespace drbc
