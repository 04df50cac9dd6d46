#include "centrality/lane_search.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace drbc {
namespace {

/// A level with more arcs than this is worth a look at the stop request.
constexpr std::size_t kWideLevel = 1 << 16;

}  // namespace

void LaneSearch::reset(const Adjacency& rows) {
  constexpr Mask kAllLanes = std::numeric_limits<Mask>::max();
  for (const Node node : std::span(reached_).first(reached_count_)) unseen_[node] = kAllLanes;
  const std::size_t size = rows.node_count();
  if (unseen_.size() < size) {
    unseen_.resize(size, kAllLanes);
    arriving_.resize(size, 0);
    arrivals_.resize(size + 1);
    frontier_.resize(size);
    reached_.resize(size + 1);
  }
  // Untouched memory is free, and this much rarely has to move.
  ensure_size(links_, 3 * rows.targets.size());
  reached_count_ = link_count_ = 0;
}

void LaneSearch::arrive(std::span<const LaneLink> links) {
  std::size_t count = arrival_count_;
  for (const LaneLink& link : links) {
    const Mask before = arriving_[link.to];
    arrivals_[count] = link.to;
    count += before == 0;
    arriving_[link.to] = before | link.lanes;
  }
  arrival_count_ = count;
}

void LaneSearch::form_frontier(const Adjacency& rows) {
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

void LaneSearch::expand_frontier(const Adjacency& rows) {
  ensure_size(links_, link_count_ + frontier_arcs_);
  LaneLink* const first = links_.data() + link_count_;
  LaneLink* last = first;
  const Mask* const unseen = unseen_.data();
  for (const auto [node, lanes] : std::span(frontier_).first(frontier_size_)) {
    for (const Node target : rows.neighbors(node)) {
      const Mask fresh = lanes & unseen[target];
      *last = {node, target, fresh};
      last += fresh != 0;
    }
  }
  link_count_ = last - links_.data();
  arrive({first, last});
}

auto LaneSearch::run(const Adjacency& rows, std::span<const Source> sources, const Context& context)
    -> Dag {
  reset(rows);
  const StartLevels starts = start_levels(sources);
  const std::size_t last_start = std::ranges::max(starts);
  for (std::size_t level = 0; arrival_count_ > 0 || level <= last_start; ++level) {
    for (std::size_t lane = 0; level <= last_start && lane < sources.size(); ++lane) {
      const LaneLink start{kNoNode, sources[lane].node, Mask{1} << lane};
      if (starts[lane] == level) arrive({&start, 1});
    }
    form_frontier(rows);
    if (frontier_arcs_ > kWideLevel) context.check_stop();
    expand_frontier(rows);
  }
  return {.links = std::span(links_).first(link_count_),
          .reached = std::span(reached_).first(reached_count_),
          .node_count = rows.node_count()};
}

}  // namespace drbc
