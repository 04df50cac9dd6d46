#pragma once

#include <algorithm>
#include <boost/random/splitmix64.hpp>
#include <cstdint>

namespace drbc {

inline constexpr std::uint64_t kDefaultSeed = 1;

/// A seeded generator whose draws, unlike the standard distributions', are the same everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : bits_(seed) {}
  /// One of many independent streams, so that work can be split or resumed at any item.
  Random(std::uint64_t seed, std::uint64_t stream) : bits_(Random(Random(seed)() ^ stream)()) {}

  std::uint64_t operator()() { return bits_(); }

  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>(bits_() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// Uniform on [0, bound).
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(bits_()) * bound >> 64);
  }
  bool chance(double probability) { return uniform() < probability; }

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  boost::random::splitmix64 bits_;
};

}  // namespace drbc
