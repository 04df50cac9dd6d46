#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

namespace drbc {

/// A non-negative number with the precision of a double and a practically endless range, for path
/// counts: those of a grid outgrow a double past 516 nodes a side.
class WideReal {
 public:
  WideReal() = default;
  explicit(false) WideReal(double value) : WideReal(value, 0) {}

  explicit operator double() const {
    if (steps_ == 0) return fraction_;
    return std::scalbln(fraction_, kStepBits * steps_);
  }

  [[nodiscard]] bool is_zero() const { return fraction_ == 0; }

  friend WideReal operator+(WideReal a, WideReal b) {
    if (a.steps_ == b.steps_) return {a.fraction_ + b.fraction_, a.steps_};
    if (a.is_zero() || (!b.is_zero() && a.steps_ < b.steps_)) std::swap(a, b);
    if (b.is_zero()) return a;
    return {a.fraction_ + std::scalbln(b.fraction_, kStepBits * (b.steps_ - a.steps_)), a.steps_};
  }
  friend WideReal operator*(WideReal a, WideReal b) {
    return {a.fraction_ * b.fraction_, a.steps_ + b.steps_};
  }
  friend WideReal operator/(WideReal a, WideReal b) {
    return {a.fraction_ / b.fraction_, a.steps_ - b.steps_};
  }

 private:
  /// The exponent moves in steps this coarse so that most sums need no alignment.
  static constexpr int kStepBits = 400;
  static constexpr double kStep = 0x1p400;

  WideReal(double fraction, std::int64_t steps) : fraction_(fraction), steps_(steps) {
    if (fraction_ > kStep) {
      fraction_ /= kStep;
      ++steps_;
    } else if (fraction_ < 1 / kStep && fraction_ > 0) {
      fraction_ *= kStep;
      --steps_;
    }
  }

  double fraction_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace drbc
