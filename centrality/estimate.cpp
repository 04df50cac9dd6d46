#include "centrality/estimate.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace drbc {
namespace {

/// The chance that a node's betweenness is above `threshold`.
double chance_above(const Estimate& estimate, Node node, double threshold) {
  const double sampled = estimate.scores[node] - estimate.known[node];
  const double needed = threshold - estimate.known[node];
  if (sampled <= 0 || needed <= 0 || estimate.spreads[node] == 0) {
    return estimate.scores[node] > threshold ? 1 : 0;
  }
  return std::erfc(std::log(needed / sampled) / estimate.spreads[node] / std::numbers::sqrt2) / 2;
}

}  // namespace

bool Estimate::is_exact() const { return has_intervals() && resolution == 0; }

Interval Estimate::interval(Node node) const {
  const double sampled = scores[node] - known[node];
  if (spreads[node] == 0) return {scores[node], scores[node]};
  if (sampled <= 0) return {scores[node], std::min(scores[node] + resolution, ceiling)};
  const double factor = std::exp(kIntervalHalfWidth * spreads[node]);
  return {known[node] + sampled / factor, std::min(known[node] + sampled * factor, ceiling)};
}

double Estimate::expected_overlap(std::span<const Node> top) const {
  if (top.empty() || top.size() == scores.size() || is_exact()) return 1;
  double last = scores[top.front()];
  for (const Node node : top) last = std::min(last, scores[node]);
  if (last == 0) return 1;

  // The true cut-off is near the printed one, so only nodes around that are in doubt.
  constexpr double kReach = 2;
  constexpr double kDoubt = 4;
  std::vector<Node> rivals;
  for (Node node = 0; node < scores.size(); ++node) {
    // Cheaper than the exponential that it bounds, for the spreads that occur.
    const double width = kDoubt * spreads[node];
    if (scores[node] * (1 + width * (1 + width)) * kReach >= last) rivals.push_back(node);
  }
  const auto expected_above = [&](std::span<const Node> nodes, double threshold) {
    return std::accumulate(nodes.begin(), nodes.end(), 0.0, [&](double sum, Node node) {
      return sum + chance_above(*this, node, threshold);
    });
  };
  double low = last / kReach;
  double high = last * kReach;
  for (int halving = 0; halving < 10; ++halving) {
    const double middle = std::sqrt(low * high);
    (expected_above(rivals, middle) >= static_cast<double>(top.size()) ? low : high) = middle;
  }
  return expected_above(top, low) / static_cast<double>(top.size());
}

}  // namespace drbc
