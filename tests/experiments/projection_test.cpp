#include "experiments/projection.h"

#include <gtest/gtest.h>

#include <cmath>

namespace drbc {
namespace {

TEST(Projection, RecoversATiltedRectangle) {
  // Its sides run along (3, 4, 0) and (0, 0, 1), and it lies off the origin.
  const std::vector<float> corners{7, 7, 7, 10, 11, 7, 7, 7, 8, 10, 11, 8};
  for (const auto [x, y] : project_to_plane(corners, 3)) {
    EXPECT_NEAR(std::abs(x), 2.5, 1e-9);
    EXPECT_NEAR(std::abs(y), 0.5, 1e-9);
  }
}

TEST(Projection, PutsEqualRowsAtTheOrigin) {
  const std::vector<float> rows{1, 2, 1, 2};
  EXPECT_EQ(project_to_plane(rows, 2), (std::vector<std::array<double, 2>>(2)));
}

}  // namespace
}  // namespace drbc
