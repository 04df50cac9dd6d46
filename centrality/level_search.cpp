#include "centrality/level_search.h"

#include <algorithm>
#include <utility>

namespace drbc {
namespace {

using Mask = LevelSearch::Mask;

/// A step ends after this many feeders, so that they stay in the first-level cache.
constexpr Arc kFeedersPerStep = 4096;

/// Appends the neighbours whose front has any of `lanes`, and returns those of the lanes.
Mask list_feeders(std::span<const Node> neighbors, const Mask* front, Mask lanes, Node* feeders,
                  Arc& count) {
  Mask found = 0;
  std::size_t end = count;
#pragma GCC unroll 2
  for (const Node neighbor : neighbors) {
    const Mask common = front[neighbor] & lanes;
    feeders[end] = neighbor;
    end += common != 0;
    found |= common;
  }
  count = static_cast<Arc>(end);
  return found;
}

}  // namespace

void LevelSearch::reset(const Adjacency& rows) {
  for (const Node node : reached()) seen_[node] = 0;
  const std::size_t size = rows.node_count();
  if (seen_.size() < size) {
    seen_.resize(size, 0);
    front_.resize(size, 0);
    is_candidate_.resize(size, 0);
    candidates_.resize(size + 1);
    reached_.resize(size + 1);
    feeders_.resize(size + kFeedersPerStep + kSpareFeeders, 0);
    // Untouched memory is free, and this much rarely has to move.
    visits_.resize(16 * size);
  }
  reached_count_ = visit_count_ = 0;
  levels_.clear();
}

std::span<const Node> LevelSearch::list_unfinished(Node node_count) {
  std::size_t count = 0;
  const Mask all = all_;
  for (Node node = 0; node < node_count; ++node) {
    candidates_[count] = node;
    count += seen_[node] != all;
  }
  return std::span(candidates_).first(count);
}

std::span<const Node> LevelSearch::list_targets(const Adjacency& out,
                                                std::span<const Visit> frontier) {
  Node* const candidates = candidates_.data();
  std::uint8_t* const is_candidate = is_candidate_.data();
  const Mask* const seen = seen_.data();
  std::size_t count = 0;
  for (const Visit visit : frontier) {
    for (const Node target : out.neighbors(visit.node)) {
      const std::uint8_t is_fresh = (visit.lanes & ~seen[target]) != 0;
      const std::uint8_t was_listed = is_candidate[target];
      is_candidate[target] = was_listed | is_fresh;
      candidates[count] = target;
      count += is_fresh > was_listed;
    }
  }
  if (const Node size = out.node_count(); count * 32 > size) {
    // A wide level goes in node order, so that memory is read in order.
    count = 0;
    for (Node node = 0; node < size; ++node) {
      candidates[count] = node;
      count += is_candidate[node];
    }
  }
  for (const Node node : std::span(candidates, count)) is_candidate[node] = 0;
  return {candidates, count};
}

void LevelSearch::visit_candidates(const Adjacency& in, std::span<const Node> candidates,
                                   const Context& context, const Listener& listen) {
  const Mask all = all_;
  for (auto next = candidates.begin(); next != candidates.end();) {
    if (next != candidates.begin()) context.check_stop();
    Visit* const first = visits_.data() + visit_count_;
    Visit* last = first;
    for (Arc fed = 0; next != candidates.end() && fed < kFeedersPerStep; ++next) {
      const Mask lanes = list_feeders(in.neighbors(*next), front_.data(), all & ~seen_[*next],
                                      feeders_.data(), fed);
      *last = {lanes, *next, fed};
      last += lanes != 0;
    }
    visit_count_ += last - first;
    listen({levels_.size(), {first, last}, feeders_.data()});
  }
}

void LevelSearch::move_front(std::span<const Visit> from, std::span<const Visit> to) {
  for (const Visit& visit : from) front_[visit.node] = 0;
  for (const Visit& visit : to) front_[visit.node] |= visit.lanes;
}

void LevelSearch::spread(Ways ways, std::span<const Source> sources, const Context& context,
                         const Listener& listen) {
  reset(ways.out);
  all_ = ~Mask{0} >> (kLanes - sources.size());
  const auto starts = start_levels(sources);
  const std::size_t last_start = std::ranges::max(starts);
  const Node node_count = ways.out.node_count();
  std::size_t unfinished_arcs = ways.in.targets.size();
  std::size_t frontier_arcs = 0;
  for (Level last{0, 0, 0}; last.begin < last.end || levels_.size() <= last_start;) {
    // Asking every unfinished node is cheaper than first finding those that a wide level touches.
    const auto candidates = 4 * frontier_arcs > unfinished_arcs + node_count / 2
                                ? list_unfinished(node_count)
                                : list_targets(ways.out, visits(last.begin, last.end));
    ensure_size(visits_, visit_count_ + candidates.size() + kLanes);
    visit_candidates(ways.in, candidates, context, listen);
    const std::size_t first_source = visit_count_;
    for (std::size_t lane = 0; levels_.size() <= last_start && lane < sources.size(); ++lane) {
      if (starts[lane] != levels_.size()) continue;
      visits_[visit_count_++] = {Mask{1} << lane, sources[lane].node, 0};
    }
    const Level level{last.end, first_source, visit_count_};
    move_front(visits(last.begin, last.end), visits(level.begin, level.end));

    frontier_arcs = 0;
    std::size_t reached_count = reached_count_;
    const Mask all = all_;
    for (const Visit& visit : visits(level.begin, level.end)) {
      const Mask before = std::exchange(seen_[visit.node], seen_[visit.node] | visit.lanes);
      reached_[reached_count] = visit.node;
      reached_count += before == 0;
      frontier_arcs += ways.out.degree(visit.node);
      unfinished_arcs -= ways.in.degree(visit.node) * Arc{(before | visit.lanes) == all};
    }
    reached_count_ = reached_count;
    levels_.push_back(last = level);
  }
}

void LevelSearch::retrace(Ways ways, const Context& context, const Listener& listen) {
  std::span<const Visit> beyond;
  for (std::size_t level = levels_.size(); level-- > 0;) {
    const std::span<Visit> current = visits(levels_[level].begin, levels_[level].sources);
    for (auto next = current.begin(); next != current.end();) {
      if (next != current.begin()) context.check_stop();
      const auto first = next;
      for (Arc fed = 0; next != current.end() && fed < kFeedersPerStep; ++next) {
        list_feeders(ways.out.neighbors(next->node), front_.data(), next->lanes, feeders_.data(),
                     fed);
        next->feeders_end = fed;
      }
      listen({level, {first, next}, feeders_.data()});
    }
    move_front(std::exchange(beyond, current), current);
  }
}

}  // namespace drbc
