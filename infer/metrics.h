#pragma once

#include <span>

namespace drbc {

/// How well a ranking agrees with the truth, as fractions of 1. No metric depends on node ids.
struct Metrics {
  /// The share of the predicted top `ceil(n N / 100)` nodes that is in the true top of that size.
  /// Any of the nodes tied for the truth's last places may fill them, and a tie in the prediction
  /// counts as the mean over all ways to break it.
  double top1 = 0;
  double top5 = 0;
  double top10 = 0;
  /// Concordant minus discordant pairs, over all pairs: the paper's tau, which ties pull down.
  double kendall_tau_a = 0;
  /// Corrected for ties, as SciPy's. Where that is undefined it is 1 if both sides are constant,
  /// and 0 if only one is.
  double kendall_tau_b = 0;
};

/// Takes O(n log n) time. Throws `Error` if the sides are empty, differ in size or hold a NaN.
Metrics measure(std::span<const double> predicted, std::span<const double> truth);

/// The mean of each metric.
Metrics mean_of(std::span<const Metrics> all);

}  // namespace drbc
