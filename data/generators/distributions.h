#pragma once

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

/// How many trials fail before one succeeds; infinite if none can. Skipping that many candidates
/// visits each with the given probability, in time proportional to the visits.
double draw_failures(double probability, Random& random);

/// Rounds up or down at random, so that the mean is `value`.
std::size_t draw_rounded(double value, Random& random);

/// Expected degrees that follow a power law and have the given mean, largest first.
std::vector<double> draw_degrees(Node nodes, double mean, double exponent, Random& random);

/// Cuts `nodes` into groups whose sizes follow a power law from `smallest` up. The last group
/// takes what is left, and so may be smaller.
std::vector<std::vector<Node>> draw_groups(Node nodes, double smallest, double exponent,
                                           Random& random);

/// Draws nodes in proportion to their weights, in logarithmic time.
class WeightedNodes {
 public:
  void add(Node node, double weight);
  [[nodiscard]] double total() const { return sums_.empty() ? 0 : sums_.back(); }
  /// There must be a node.
  [[nodiscard]] Node draw(Random& random) const;

 private:
  std::vector<Node> nodes_;
  std::vector<double> sums_;
};

/// Adds `count` edges, rounded at random, each with an end drawn from either side.
void link_by_weight(const WeightedNodes& left, const WeightedNodes& right, double count,
                    Random& random, Draft& draft);

}  // namespace drbc
