#include "infer/order.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "graph/error.h"

namespace drbc {
namespace {

/// An integer that falls as the score rises.
std::uint64_t descending_key(double score) {
  if (std::isnan(score)) throw Error("a score is not a number");
  const auto bits = std::bit_cast<std::uint64_t>(score + 0.0);  // The sum turns -0 into 0.
  return score < 0 ? bits : bits ^ (UINT64_MAX >> 1);
}

}  // namespace

std::vector<Node> best_nodes(std::span<const double> scores, std::size_t count) {
  Buffer<hwy::uint128_t> keys(scores.size());
  for (Node node = 0; node < scores.size(); ++node) {
    keys[node] = {.lo = node, .hi = descending_key(scores[node])};
  }
  std::vector<Node> nodes(std::min(count, keys.size()));
  if (nodes.size() < keys.size()) {
    hwy::VQSelect(keys.data(), keys.size(), nodes.size(), hwy::SortAscending());
  }
  hwy::VQSort(keys.data(), nodes.size(), hwy::SortAscending());
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    nodes[place] = static_cast<Node>(keys[place].lo);
  }
  return nodes;
}

}  // namespace drbc
