#pragma once

#include <array>
#include <vector>

#include "data/generators/family.h"

namespace drbc {

inline constexpr Parameter kStretch{
    "stretch", 1.5, {1, 100}, "Length of the region over its width"};
inline constexpr Parameter kHoles{
    "holes", 0.15, {0, 0.6}, "Share of the region that is left empty"};
inline constexpr Parameter kUnevenness{
    "unevenness", 1, {0, 3}, "How much the density of nodes varies; 0 is even"};

/// A random region of the plane or of space, with bays, holes and uneven density. Its shape
/// follows the arguments `kStretch`, `kHoles` and `kUnevenness`.
class Terrain {
 public:
  Terrain(int dimensions, const Arguments& given, Random& random);

  [[nodiscard]] bool contains(const Point& point) const { return height_(point) >= sea_level_; }
  [[nodiscard]] std::vector<Point> scatter(Node count, Random& random,
                                           const Context& context) const;

 private:
  /// A smooth random function with mean 0 and variance 1: a sum of waves of many lengths.
  class Field {
   public:
    explicit Field(Random& random);
    double operator()(const Point& point) const;

   private:
    static constexpr std::size_t kWaves = 10;

    struct Wave {
      Point frequency;
      double phase;
    };
    std::array<Wave, kWaves> waves_;
  };

  [[nodiscard]] Point draw_in_box(Random& random) const;

  Point box_;
  double unevenness_;
  Field height_;
  Field crowding_;
  double sea_level_;
  double most_crowded_;
};

}  // namespace drbc
