#pragma once

#include <cstdint>

namespace drbc {

/// A sum of non-negative doubles below 2^63, in fixed point. The order of its terms does not
/// matter, so work can be split over threads, processes and restarts to the same bits.
class FixedSum {
 public:
  constexpr void add(double term) {
    const auto whole = static_cast<std::int64_t>(term);
    const auto fraction = static_cast<std::int64_t>((term - static_cast<double>(whole)) * kUnit);
    bits_ +=
        (static_cast<__uint128_t>(whole) << kFractionBits) + static_cast<__uint128_t>(fraction);
  }
  constexpr void add(FixedSum other) { bits_ += other.bits_; }

  [[nodiscard]] double value() const { return static_cast<double>(bits_) / kUnit; }

 private:
  static constexpr int kFractionBits = 62;
  static constexpr double kUnit = 0x1p62;

  __uint128_t bits_ = 0;
};

}  // namespace drbc
