#include "data/generators/terrain.h"

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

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
  std::array<double, kWaves> angles;
  std::ranges::transform(waves_, angles.begin(), [&](const Wave& wave) {
    return std::inner_product(point.begin(), point.end(), wave.frequency.begin(), wave.phase);
  });
  // Even on the narrowest vectors, Highway's cosine is several times as fast as the C library's.
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<double, 2> lanes;
  double sum = 0;
  for (std::size_t wave = 0; wave < kWaves; wave += hn::Lanes(lanes)) {
    sum += hn::ReduceSum(lanes, hn::Cos(lanes, hn::LoadU(lanes, &angles[wave])));
  }
  return sum * std::sqrt(2.0 / kWaves);
}

Terrain::Terrain(int dimensions, const Arguments& given, Random& random)
    : box_{given.at("stretch"), 1, dimensions == 3 ? 1.0 : 0.0},
      unevenness_(given.at("unevenness")),
      height_(random),
      crowding_(random),
      sea_level_(-std::numeric_limits<double>::infinity()),
      most_crowded_(sea_level_) {
  // A survey finds the level that floods the right share, and the peak of what stays dry.
  struct Sounding {
    double height;
    Point point;
  };
  std::vector<Sounding> survey(512);
  for (auto& [height, point] : survey) height = height_(point = draw_in_box(random));
  const auto shore = survey.begin() + static_cast<int>(given.at("holes") * survey.size());
  std::ranges::nth_element(survey, shore, {}, &Sounding::height);
  if (shore != survey.begin()) sea_level_ = shore->height;
  for (const Sounding& dry : std::span(shore, survey.end())) {
    most_crowded_ = std::max(most_crowded_, crowding_(dry.point));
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
