#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "data/generators/distributions.h"
#include "data/generators/family.h"

namespace drbc {
namespace {

struct Site {
  /// A place on a circle whose circumference is the node count.
  double place;
  double degree;
  Node node;

  auto operator<=>(const Site&) const = default;
};

/// Sites whose expected degrees are within a factor of two, in order of place.
struct Band {
  double top_degree;
  std::vector<Site> sites = {};
};

std::vector<Band> draw_bands(const std::vector<double>& degrees, Random& random) {
  std::vector<Band> bands;
  for (Node node = 0; node < degrees.size(); ++node) {
    if (bands.empty() || degrees[node] < bands.back().top_degree / 2) {
      bands.push_back({degrees[node]});
    }
    bands.back().sites.push_back({random.uniform(0, degrees.size()), degrees[node], node});
  }
  for (Band& band : bands) std::ranges::sort(band.sites);
  return bands;
}

/// The S1 form of the model (Krioukov et al., Physical Review E 82, 2010). Each site looks half
/// way round each band. The chance of an edge only falls on the way, so its last value bounds the
/// next, and most sites can be skipped.
void draw(const Arguments& given, Random& random, Draft& draft) {
  const double circle = draft.node_count();
  const double mean = given.at("degree");
  if (mean == 0) return;
  draft.expect_edges(mean * circle / 2);
  const double temperature = given.at("temperature");
  const double angle = std::numbers::pi * temperature;
  const double reach = std::sin(angle) / (2 * angle * mean);
  const auto edge_chance = [&](double gap, double degree_product) {
    return 1 / (1 + std::pow(gap / (reach * degree_product), 1 / temperature));
  };

  const auto link_onward = [&](const Site& from, const Band& band, std::size_t& first) {
    const std::size_t size = band.sites.size();
    while (first < size && band.sites[first] <= from) ++first;
    double bound = 1;
    std::size_t step = 0;
    while (step < size) {
      const std::size_t position = first + step;
      const Site& to = band.sites[position < size ? position : position - size];
      const double gap = to.place - from.place + (position < size ? 0 : circle);
      if (gap > circle / 2) break;
      if (random.chance(edge_chance(gap, from.degree * to.degree) / bound)) {
        draft.link(from.node, to.node);
      }
      bound = edge_chance(gap, from.degree * band.top_degree);
      step += 1 + Trials(bound).draw_failures(random);
    }
  };
  const std::vector<Band> bands =
      draw_bands(draw_degrees(draft.node_count(), mean, given.at("exponent"), random), random);
  for (const Band& own : bands) {
    // In each band, the first site past the current one.
    std::vector<std::size_t> firsts(bands.size());
    for (const Site& site : own.sites) {
      draft.context().check_stop();
      for (std::size_t band = 0; band < bands.size(); ++band) {
        link_onward(site, bands[band], firsts[band]);
      }
    }
  }
}

}  // namespace

Family hyperbolic_family() {
  return {"hyperbolic",
          "Power-law degrees with strong clustering, like the internet and social networks",
          draw,
          {kMeanDegree,
           kDegreeExponent,
           {"temperature", 0.5, {0.01, 0.95}, "Higher gives longer edges and less clustering"}}};
}

}  // namespace drbc
