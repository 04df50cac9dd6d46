#include "centrality/length_search.h"

#include <algorithm>
#include <limits>

namespace drbc {
namespace {

constexpr double kUnreached = std::numeric_limits<double>::infinity();
/// Routes that differ by less than this share cannot be told apart in doubles.
constexpr double kRounding = 1e-14;

}  // namespace

/// Drops the links whose routes a shorter one overtook, and returns how many are left.
std::size_t LengthSearch::keep_shortest(std::size_t link_count, double shortest_arc) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < link_count; ++at) {
    const Link link = links_[at];
    const double excess = routes_[at] - distances_[link.to];
    // A detour over a very short arc is no tie, and a link must lead away from the source.
    const double allowed = std::min(
        std::clamp(shortest_arc / 2, kRounding * routes_[at], kLengthTolerance * routes_[at]),
        (routes_[at] - distances_[link.from]) / 2);
    links_[kept] = link;
    kept += excess <= allowed;
  }
  return kept;
}

LengthSearch::Dag LengthSearch::run(const Adjacency& rows, Node source) {
  for (const Node node : settled_) distances_[node] = kUnreached;
  settled_.clear();
  if (distances_.size() < rows.node_count()) distances_.resize(rows.node_count(), kUnreached);
  ensure_size(links_, rows.targets.size());
  ensure_size(routes_, rows.targets.size());

  std::size_t link_count = 0;
  double shortest_arc = kUnreached;
  distances_[source] = 0;
  queue_.restart();
  queue_.push({0, source});
  while (!queue_.empty()) {
    const auto [distance, node] = queue_.pop();
    if (distance > distances_[node]) continue;
    settled_.push_back(node);
    // However short an arc is, rounding must not swallow it.
    const double least_step = distance * 0x1p-50;
    const std::size_t first_link = link_count;
    for (const Arc arc : rows.arcs(node)) {
      const Node target = rows.targets[arc];
      const double route = distance + std::max(rows.lengths[arc], least_step);
      shortest_arc = std::min(shortest_arc, rows.lengths[arc]);
      links_[link_count] = {node, target};
      routes_[link_count] = route;
      link_count += route * (1 - kLengthTolerance) <= distances_[target];
    }
    for (std::size_t link = first_link; link < link_count; ++link) {
      const Node target = links_[link].to;
      if (routes_[link] >= distances_[target]) continue;
      distances_[target] = routes_[link];
      queue_.push({routes_[link], target});
    }
  }
  return {std::span(links_).first(keep_shortest(link_count, shortest_arc)), settled_,
          distances_.data(), rows.node_count()};
}

}  // namespace drbc
