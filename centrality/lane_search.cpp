#include "centrality/lane_search.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace drbc {
namespace {

/// Eight bytes, each all ones or all zeros, for each pattern of eight bits.
constexpr auto kBytesOfBits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    std::array<std::uint8_t, 8> bytes{};
    for (std::size_t bit = 0; bit < 8; ++bit) bytes[bit] = (bits >> bit & 1) * 0xFF;
    table[bits] = std::bit_cast<std::uint64_t>(bytes);
  }
  return table;
}();

/// A level with more arcs than this is worth a look at the stop request.
constexpr std::size_t kWideLevel = 1 << 16;

}  // namespace

template <class Mask>
void LaneSearch<Mask>::reset(const Adjacency& rows) {
  constexpr Mask kAllLanes = std::numeric_limits<Mask>::max();
  for (const Node node : std::span(reached_).first(reached_count_)) unseen_[node] = kAllLanes;
  const std::size_t size = rows.node_count();
  if (unseen_.size() < size) {
    unseen_.resize(size, kAllLanes);
    arriving_.resize(size, 0);
    arrivals_.resize(size + 1);
    frontier_.resize(size);
    reached_.resize(size + 1);
    if (distances_ == Distances::record) hops_.resize(size * kLanes, 0);
  }
  // Untouched memory is free, and this much rarely has to move.
  ensure_size(links_, 3 * rows.targets.size());
  reached_count_ = link_count_ = 0;
}

template <class Mask>
void LaneSearch<Mask>::arrive(Node node, Mask lanes) {
  arrivals_[arrival_count_] = node;
  arrival_count_ += arriving_[node] == 0;
  arriving_[node] |= lanes;
}

template <class Mask>
void LaneSearch<Mask>::form_frontier(const Adjacency& rows) {
  std::size_t count = std::exchange(arrival_count_, 0);
  if (count * 16 > rows.node_count()) {
    // A wide level goes in node order, so that memory is read in order.
    count = 0;
    for (Node node = 0; node < rows.node_count(); ++node) {
      arrivals_[count] = node;
      count += arriving_[node] != 0;
    }
  }
  std::size_t reached = reached_count_;
  std::size_t arcs = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const Node node = arrivals_[at];
    const Mask lanes = std::exchange(arriving_[node], 0);
    reached_[reached] = node;
    reached += unseen_[node] == std::numeric_limits<Mask>::max();
    unseen_[node] &= ~lanes;
    frontier_[at] = {node, lanes};
    arcs += rows.degree(node);
  }
  reached_count_ = reached;
  frontier_size_ = count;
  frontier_arcs_ = arcs;
}

template <class Mask>
void LaneSearch<Mask>::record_distances() {
  std::array<std::uint8_t, kLanes> bytes{};
  for (std::size_t lane = 0; lane < kLanes; ++lane) bytes[lane] = level_ - start_levels_[lane];
  const auto current = std::bit_cast<std::array<std::uint64_t, kLanes / 8>>(bytes);
  std::uint8_t* const hops = hops_.data();
  for (const auto [node, lanes] : std::span(frontier_).first(frontier_size_)) {
    for (std::size_t group = 0; group < current.size(); ++group) {
      const std::uint64_t chosen = kBytesOfBits[lanes >> (8 * group) & 0xFF];
      std::uint64_t word = 0;
      std::memcpy(&word, hops + node * kLanes + 8 * group, 8);
      word = (word & ~chosen) | (current[group] & chosen);
      std::memcpy(hops + node * kLanes + 8 * group, &word, 8);
    }
  }
}

template <class Mask>
void LaneSearch<Mask>::expand_frontier(const Adjacency& rows) {
  ensure_size(links_, link_count_ + frontier_arcs_);
  LaneLink<Mask>* const first = links_.data() + link_count_;
  LaneLink<Mask>* last = first;
  const Mask* const unseen = unseen_.data();
  for (const auto [node, lanes] : std::span(frontier_).first(frontier_size_)) {
    for (const Node target : rows.neighbors(node)) {
      const Mask fresh = lanes & unseen[target];
      *last = {node, target, fresh};
      last += fresh != 0;
    }
  }
  link_count_ = last - links_.data();

  // The same as `arrive`, with the count in a register.
  std::size_t count = 0;
  for (const LaneLink<Mask>& link : std::span(first, last)) {
    const Mask before = arriving_[link.to];
    arrivals_[count] = link.to;
    count += before == 0;
    arriving_[link.to] = before | link.lanes;
  }
  arrival_count_ = count;
}

template <class Mask>
auto LaneSearch<Mask>::run(const Adjacency& rows, std::span<const Node> depths,
                           std::span<const Source> sources, const Context& context) -> Dag {
  reset(rows);
  Node deepest = 0;
  for (const Source& source : sources) deepest = std::max(deepest, depths[source.node]);
  std::size_t last_start = 0;
  for (std::size_t lane = 0; lane < sources.size(); ++lane) {
    start_levels_[lane] = deepest - depths[sources[lane].node];
    last_start = std::max(last_start, start_levels_[lane]);
  }
  for (level_ = 0; arrival_count_ > 0 || level_ <= last_start; ++level_) {
    for (std::size_t lane = 0; level_ <= last_start && lane < sources.size(); ++lane) {
      if (start_levels_[lane] == level_) arrive(sources[lane].node, Mask{1} << lane);
    }
    form_frontier(rows);
    if (frontier_arcs_ > kWideLevel) context.check_stop();
    if (distances_ == Distances::record) record_distances();
    expand_frontier(rows);
  }
  return {std::span(links_).first(link_count_), std::span(reached_).first(reached_count_),
          hops_.data(), rows.node_count()};
}

template class LaneSearch<std::uint16_t>;
template class LaneSearch<std::uint32_t>;
template class LaneSearch<std::uint64_t>;

}  // namespace drbc
