#include "centrality/hop_search.h"

#include <algorithm>
#include <limits>

namespace drbc {
namespace {

constexpr std::int32_t kUnreached = std::numeric_limits<std::int32_t>::max();

/// As 0 or 1. Given a comparison here, compilers branch on it, and it is a coin toss.
std::uint32_t is_below(std::int32_t left, std::int32_t right) {
  return static_cast<std::uint32_t>(left - right) >> 31;
}

/// Writes a link for each arc that leaves the frontier, and returns the end of them.
template <Arc kAtOnce>
Link* list_arcs(const Adjacency& rows, std::span<const Node> frontier, Link* __restrict out) {
  // Copying a fixed number and stepping by the degree spares roads a mispredicted loop per node.
  const Arc* __restrict offsets = rows.offsets.data();
  const Node* __restrict targets = rows.targets.data();
  const std::size_t arc_count = rows.targets.size();
  for (const Node node : frontier) {
    const std::size_t first = offsets[node];
    const Arc degree = offsets[node + 1] - offsets[node];
    if (degree <= kAtOnce && first + kAtOnce <= arc_count) {
      for (Arc arc = 0; arc < kAtOnce; ++arc) out[arc] = {node, targets[first + arc]};
    } else {
      for (Arc arc = 0; arc < degree; ++arc) out[arc] = {node, targets[first + arc]};
    }
    out += degree;
  }
  return out;
}

}  // namespace

HopSearch::Dag HopSearch::run(const Adjacency& rows, Node source) {
  if (reached_ * 16 < hops_.size()) {
    for (const Node node : std::span(queue_).first(reached_)) hops_[node] = kUnreached;
  } else {
    std::ranges::fill(hops_, kUnreached);
  }
  if (hops_.size() < rows.node_count()) hops_.resize(rows.node_count(), kUnreached);
  ensure_size(queue_, rows.node_count() + 1);
  ensure_size(links_, rows.targets.size() + 8);

  std::int32_t* const hops = hops_.data();
  Node* tail = queue_.data();
  Link* kept = links_.data();
  hops[source] = 0;
  *tail++ = source;
  const auto list = rows.targets.size() <= 4 * std::size_t{rows.node_count()} ? list_arcs<4> : list_arcs<8>;
  std::int32_t level = 1;
  for (const Node* head = queue_.data(); head != tail; ++level) {
    const std::span<const Link> arcs(kept, list(rows, {head, tail}, kept));
    head = tail;
    for (const Link link : arcs) {
      const std::int32_t known = hops[link.to];
      hops[link.to] = std::min(known, level);
      *tail = link.to;
      tail += is_below(level, known);
      *kept = link;
      kept += is_below(level - 1, known);
    }
  }
  reached_ = tail - queue_.data();
  return {{links_.data(), kept}, {queue_.data(), tail}, hops, rows.node_count()};
}

}  // namespace drbc
