#include "data/generators/terrain.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "data/generators/distributions.h"

namespace drbc {

Terrain::Field::Field(Random& random) {
  double scale = 3;
  for (Wave& wave : waves_) {
    for (double& frequency : wave.frequency) frequency = scale * draw_normal(random);
    wave.phase = random.uniform(0, 2 * std::numbers::pi);
    scale *= 1.2;
  }
}

double Terrain::Field::operator()(const Point& point) const {
  double sum = 0;
  for (const auto& [frequency, phase] : waves_) {
    sum += std::cos(std::inner_product(point.begin(), point.end(), frequency.begin(), phase));
  }
  return sum * std::sqrt(2.0 / waves_.size());
}

Terrain::Terrain(int dimensions, const Arguments& given, Random& random)
    : box_{given.at("stretch"), 1, dimensions == 3 ? 1.0 : 0.0},
      unevenness_(given.at("unevenness")),
      height_(random),
      crowding_(random),
      sea_level_(-std::numeric_limits<double>::infinity()),
      most_crowded_(sea_level_) {
  // A survey finds the level that floods the right share, and the peak of what stays dry.
  std::vector<Point> survey(512);
  for (Point& point : survey) point = draw_in_box(random);
  std::ranges::sort(survey, {}, height_);
  const auto flooded = static_cast<std::size_t>(given.at("holes") * survey.size());
  if (flooded > 0) sea_level_ = height_(survey[flooded]);
  for (const Point& point : std::span(survey).subspan(flooded)) {
    most_crowded_ = std::max(most_crowded_, crowding_(point));
  }
}

Point Terrain::draw_in_box(Random& random) const {
  return {random.uniform(0, box_[0]), random.uniform(0, box_[1]), random.uniform(0, box_[2])};
}

std::vector<Point> Terrain::scatter(Node count, Random& random, const Context& context) const {
  std::vector<Point> points;
  while (points.size() < count) {
    const Point point = draw_in_box(random);
    const double density = std::exp(unevenness_ * (crowding_(point) - most_crowded_));
    if (!random.chance(density) || !contains(point)) continue;
    points.push_back(point);
    context.check_stop();
  }
  return points;
}

}  // namespace drbc
