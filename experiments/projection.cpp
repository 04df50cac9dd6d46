#include "experiments/projection.h"

#include <cmath>
#include <valarray>

#include "graph/random.h"

namespace drbc {
namespace {

using Vector = std::valarray<double>;

/// The unit vector along which centred rows vary most, by power iteration; zero if they do not.
Vector widest_direction(const std::vector<Vector>& rows, std::size_t columns) {
  std::vector<Vector> covariance(columns, Vector(columns));
  for (const Vector& row : rows) {
    for (std::size_t column = 0; column < columns; ++column)
      covariance[column] += row * row[column];
  }
  constexpr int kIterations = 500;
  Random random(kDefaultSeed);
  Vector direction(columns);
  for (double& value : direction) value = random.uniform(-1, 1);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    Vector next(columns);
    for (std::size_t column = 0; column < columns; ++column)
      next += covariance[column] * direction[column];
    const double length = std::sqrt((next * next).sum());
    direction = next * (length > 0 ? 1 / length : 0);
  }
  return direction;
}

}  // namespace

std::vector<std::array<double, 2>> project_to_plane(std::span<const float> values,
                                                    std::size_t columns) {
  std::vector<Vector> rows(values.size() / columns, Vector(columns));
  for (std::size_t at = 0; at < values.size(); ++at) rows[at / columns][at % columns] = values[at];
  Vector sum(columns);
  for (const Vector& row : rows) sum += row;
  for (Vector& row : rows) row -= sum / static_cast<double>(rows.size());

  std::vector<std::array<double, 2>> places(rows.size());
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Vector direction = widest_direction(rows, columns);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      places[row][axis] = (rows[row] * direction).sum();
      rows[row] -= direction * places[row][axis];
    }
  }
  return places;
}

}  // namespace drbc
