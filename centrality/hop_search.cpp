#include "centrality/hop_search.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <utility>

namespace drbc {
namespace {

constexpr std::int32_t kUnreached = std::numeric_limits<std::int32_t>::max();

/// Writes a link for each arc that leaves the frontier, and returns the end of them.
template <Arc kAtOnce>
Link* list_arcs(const Adjacency& rows, std::span<const Node> frontier, Link* __restrict out) {
  // Copying a fixed number and stepping by the degree spares roads a mispredicted loop per node.
  const Arc* offsets = rows.offsets.data();
  const Node* __restrict targets = rows.targets.data();
  const std::size_t arc_count = rows.targets.size();
  for (const Node node : frontier) {
    const std::size_t first = offsets[node];
    const Arc degree = offsets[node + 1] - offsets[node];
    if (degree <= kAtOnce && first + kAtOnce <= arc_count) {
      std::array<Link, kAtOnce> links;
      for (Arc arc = 0; arc < kAtOnce; ++arc) links[arc] = {node, targets[first + arc]};
      std::memcpy(out, links.data(), sizeof(links));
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
  const auto list =
      rows.targets.size() <= 4 * std::size_t{rows.node_count()} ? list_arcs<4> : list_arcs<8>;
  std::int32_t level = 1;
  for (const Node* head = queue_.data(); head != tail; ++level) {
    const std::span<const Link> arcs(kept, list(rows, {head, tail}, kept));
    head = tail;
    // Two loops, since loads of `hops` would otherwise wait for the stores to it.
    const Link* const first_kept = kept;
    for (const Link link : arcs) {
      *kept = link;
      kept += hops[link.to] == kUnreached;
    }
    for (const Link link : std::span<const Link>(first_kept, kept)) {
      *tail = link.to;
      tail += std::exchange(hops[link.to], level) == kUnreached;
    }
  }
  reached_ = tail - queue_.data();
  return {{links_.data(), kept}, {queue_.data(), tail}, hops, rows.node_count()};
}

}  // namespace drbc
