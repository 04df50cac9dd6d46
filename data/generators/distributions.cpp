#include "data/generators/distributions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <numeric>

namespace drbc {

double draw_normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log1p(-random.uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

double draw_power_law(Range limits, double exponent, Random& random) {
  const double past_high = std::pow(std::max(1.0, limits.high / limits.low), 1 - exponent);
  return limits.low * std::pow(1 - random.uniform() * (1 - past_high), 1 / (1 - exponent));
}

double draw_failures(double probability, Random& random) {
  if (probability <= 0) return std::numeric_limits<double>::infinity();
  if (probability >= 1) return 0;
  return std::floor(std::log1p(-random.uniform()) / std::log1p(-probability));
}

std::size_t draw_rounded(double value, Random& random) {
  return static_cast<std::size_t>(value + random.uniform());
}

std::vector<double> draw_degrees(Node nodes, double mean, double exponent, Random& random) {
  std::vector<double> degrees(nodes);
  for (double& degree : degrees) degree = draw_power_law({1, nodes / 4.0}, exponent, random);
  std::ranges::sort(degrees, std::greater{});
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

void WeightedNodes::add(Node node, double weight) {
  nodes_.push_back(node);
  sums_.push_back(total() + weight);
}

Node WeightedNodes::draw(Random& random) const {
  const auto found = std::upper_bound(sums_.begin(), sums_.end() - 1, random.uniform(0, total()));
  return nodes_[found - sums_.begin()];
}

void link_by_weight(const WeightedNodes& left, const WeightedNodes& right, double count,
                    Random& random, Draft& draft) {
  for (std::size_t edges = draw_rounded(count, random); edges > 0; --edges) {
    const Node source = left.draw(random);
    draft.link(source, right.draw(random));
  }
}

}  // namespace drbc
