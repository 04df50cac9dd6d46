#include "data/generators/distributions.h"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

namespace drbc {
namespace {

/// Draws nodes by weight in constant expected time, with a guide table (Chen and Asau, 1974).
class NodeSampler {
 public:
  /// There must be a node.
  explicit NodeSampler(const WeightedNodes& weighted)
      : weighted_(weighted), guide_(std::bit_ceil(weighted.sums.size())) {
    Node place = 0;
    for (std::size_t part = 0; part < guide_.size(); ++part) {
      guide_[part] = place = advance(place, static_cast<double>(part) / guide_.size());
    }
  }

  /// The node at this share, from 0 to below 1, of the total weight.
  [[nodiscard]] Node at(double share) const {
    return weighted_.nodes[advance(guide_[static_cast<Node>(share * guide_.size())], share)];
  }

 private:
  [[nodiscard]] Node advance(Node place, double share) const {
    const Buffer<double>& sums = weighted_.sums;
    const double sum = share * sums.back();
    while (place + 1 < sums.size() && sums[place] <= sum) ++place;
    return place;
  }

  const WeightedNodes& weighted_;
  /// Where each of many equal parts of the total weight starts.
  Buffer<Node> guide_;
};

}  // namespace

double draw_normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log1p(-random.uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

double draw_power_law(Range limits, double exponent, Random& random) {
  const double past_high = std::pow(std::max(1.0, limits.high / limits.low), 1 - exponent);
  return limits.low * std::pow(1 - random.uniform() * (1 - past_high), 1 / (1 - exponent));
}

std::size_t draw_rounded(double value, Random& random) {
  return static_cast<std::size_t>(value + random.uniform());
}

std::vector<double> draw_degrees(Node nodes, double mean, double exponent, Random& random) {
  std::vector<double> degrees(nodes);
  for (double& degree : degrees) degree = draw_power_law({1, nodes / 4.0}, exponent, random);
  boost::sort::pdqsort_branchless(degrees.begin(), degrees.end(), std::greater{});
  const double scale = mean * nodes / std::accumulate(degrees.begin(), degrees.end(), 0.0);
  for (double& degree : degrees) degree *= scale;
  return degrees;
}

std::vector<std::vector<Node>> draw_groups(Node nodes, double smallest, double exponent,
                                           Random& random) {
  std::vector<Node> left(nodes);
  std::iota(left.begin(), left.end(), 0);
  random.shuffle(left);
  std::vector<std::vector<Node>> groups;
  while (!left.empty()) {
    const auto size = std::min<std::size_t>(
        left.size(), std::lround(draw_power_law({smallest, nodes / 4.0}, exponent, random)));
    groups.emplace_back(left.end() - size, left.end());
    left.resize(left.size() - size);
  }
  return groups;
}

void link_by_weight(const WeightedNodes& left, const WeightedNodes& right, double count,
                    Random& random, Draft& draft) {
  const std::size_t edges = draw_rounded(count, random);
  if (edges == 0) return;
  const NodeSampler sources(left);
  const NodeSampler targets(right);
  for (std::size_t edge = 0; edge < edges; ++edge) {
    const Node source = sources.at(random.uniform());
    draft.link(source, targets.at(random.uniform()));
  }
}

}  // namespace drbc
