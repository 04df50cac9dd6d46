#include "report/axis_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace drbc {
namespace {

constexpr double kMostTicks = 6;
constexpr double kPadding = 0.05;

std::string brief(double number) {
  constexpr std::pair<double, char> kUnits[] = {{1e12, 'T'}, {1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}};
  for (const auto& [unit, letter] : kUnits) {
    if (std::abs(number) >= unit) return fmt::format("{:g}{}", number / unit, letter);
  }
  return fmt::format("{:g}", number);
}

/// The least of 1, 2 and 5 times a power of ten that is not below `value`.
double round_step(double value) {
  const double power = std::pow(10, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= value) return factor * power;
  }
  return 10 * power;
}

}  // namespace

AxisScale::AxisScale(const Axis& axis, std::span<const double> values, double from, double to)
    : axis_(axis), from_(from), to_(to) {
  std::vector<double> shown;
  for (const double value : values) {
    if (can_show(value)) shown.push_back(flatten(value));
  }
  if (!shown.empty()) {
    low_ = std::ranges::min(shown);
    high_ = std::ranges::max(shown);
  }
  const double size = std::max(std::abs(low_), std::abs(high_));
  double padding = high_ - low_ > 1e-5 * size ? kPadding * (high_ - low_) : size > 0 ? size / 2 : 1;
  if (!axis.categories.empty()) padding = 0.6;
  low_ -= padding;
  high_ += padding;
}

bool AxisScale::can_show(double value) const { return std::isfinite(flatten(value)); }

double AxisScale::flatten(double value) const {
  return axis_.logarithmic ? std::log10(value) : value;
}

double AxisScale::operator()(double value) const {
  return std::lerp(from_, to_, (flatten(value) - low_) / (high_ - low_));
}

std::vector<Tick> AxisScale::ticks() const {
  std::vector<Tick> ticks;
  ticks.reserve(axis_.categories.size());
  for (const std::string& name : axis_.categories) ticks.push_back({1.0 * ticks.size(), name});
  if (!ticks.empty() || axis_.label.empty()) return ticks;

  const auto add = [&](double value) {
    if (flatten(value) >= low_ && flatten(value) <= high_) ticks.push_back({value, brief(value)});
  };
  // Less than a decade holds too few powers of ten, and gets even steps.
  if (axis_.logarithmic && high_ - low_ >= 1) {
    const int step = std::ceil((high_ - low_) / kMostTicks);
    for (int power = std::floor(low_); power <= high_; power += step) {
      add(std::pow(10, power));
      if (high_ - low_ < 3) add(3 * std::pow(10, power));
    }
    return ticks;
  }
  const double low = axis_.logarithmic ? std::pow(10, low_) : low_;
  const double high = axis_.logarithmic ? std::pow(10, high_) : high_;
  const double step = round_step((high - low) / kMostTicks);
  for (auto count = std::llround(low / step); count * step <= high; ++count) add(count * step);
  return ticks;
}

}  // namespace drbc
