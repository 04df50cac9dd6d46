#pragma once

#include <algorithm>
#include <limits>

// The rules of dependency accumulation that the CPU and the GPU share.

namespace drbc {

/// How much of a path counts for a node on it.
enum class Credit {
  whole,
  /// The share of the path that lies behind the node (Geisberger, Sanders and Schultes, ALENEX
  /// 2008). A sampled source then does not inflate its own neighbours, and the search from the
  /// path's other end makes up the rest.
  linear
};

/// Linear credit stays unbiased if the same length is trimmed off both ends of every path. Nearly
/// a whole hop leaves a source's neighbours, the noisiest of all, almost no credit.
inline constexpr double kTrimmedHops = 0.99;

/// The trimmed length of a path that ends at a node, and of the part behind it on a longer one.
template <class Real>
struct CreditLengths {
  Real whole = 1;
  Real behind = 1;
};

template <class Real>
constexpr CreditLengths<Real> trimmed_lengths(Real hops) {
  const auto trim = static_cast<Real>(kTrimmedHops);
  // No node lies inside a path of under two hops, so any positive length serves there.
  return {std::max(hops - 2 * trim, 2 - 2 * trim), std::max<Real>(hops - trim, 0)};
}

/// Leaves room below for the inverse of a count.
template <class Real>
constexpr Real most_paths() {
  return std::numeric_limits<Real>::max() * static_cast<Real>(0x1p-40);
}

template <class Real>
constexpr bool is_too_many_paths(Real count) {
  return count > most_paths<Real>();
}

}  // namespace drbc
