#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/plot.h"

namespace drbc {

struct Tick {
  double value;
  std::string text;
};

/// Maps the values along an axis to positions in a picture.
class AxisScale {
 public:
  /// The lowest of `values` lands near `from` and the highest near `to`.
  AxisScale(const Axis& axis, std::span<const double> values, double from, double to);

  [[nodiscard]] bool can_show(double value) const;
  double operator()(double value) const;
  [[nodiscard]] std::vector<Tick> ticks() const;

 private:
  [[nodiscard]] double flatten(double value) const;

  const Axis& axis_;
  /// Both are flattened.
  double low_ = 0;
  double high_ = 0;
  double from_;
  double to_;
};

}  // namespace drbc
