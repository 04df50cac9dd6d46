#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "graph/graph.h"

namespace drbc {

/// The 95th percentile of the standard normal distribution.
inline constexpr double kIntervalHalfWidth = 1.6448536269514722;

struct Interval {
  double low = 0;
  double high = 0;
};

/// Estimated betweenness, with each node's uncertainty. A score is a part that is known exactly
/// plus a sampled part whose error is taken to be log-normal.
struct Estimate {
  std::vector<double> scores;
  /// Both are empty if the scores only rank the nodes, as the paper's network's do.
  std::vector<double> known = {};
  /// The standard deviation of the logarithm of `scores - known`.
  std::vector<float> spreads = {};
  /// No node can score more than this.
  double ceiling = 0;
  /// How much a node whose sampled part came out as zero may still have.
  double resolution = 0;

  [[nodiscard]] bool has_intervals() const { return !spreads.empty(); }
  /// Whether no score was sampled.
  [[nodiscard]] bool is_exact() const;
  /// A central 90% interval for the node's betweenness.
  [[nodiscard]] Interval interval(Node node) const;
  /// The expected share of `top` that is among the true best `top.size()` nodes.
  [[nodiscard]] double expected_overlap(std::span<const Node> top) const;
};

}  // namespace drbc
