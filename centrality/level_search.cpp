#include "centrality/level_search.h"

#include <algorithm>
#include <utility>

namespace drbc {
namespace {

using Mask = LevelSearch::Mask;

/// A step ends after this many feeders, so that they stay in the first-level cache.
constexpr Arc kFeedersPerStep = 4096;

/// Appends the node's neighbours that `seen` has any of `lanes` for, and returns those lanes.
[[gnu::always_inline]] inline Mask list_feeders(const Adjacency& rows, Node node, const Mask* seen,
                                                Mask lanes, Node* feeders, std::size_t& count) {
  // On a wide level, the coming rows are the next to be asked for.
  constexpr std::size_t kLookahead = 64;
  const Node* const targets = rows.targets.data();
  const std::size_t end = rows.offsets[node + 1];
  const Node* const coming = targets + (end + kLookahead <= rows.targets.size() ? kLookahead : 0);
  Mask found = 0;
  for (std::size_t arc = rows.offsets[node]; arc < end; ++arc) {
    __builtin_prefetch(&seen[coming[arc]]);
    const Node neighbor = targets[arc];
    const Mask common = seen[neighbor] & lanes;
    feeders[count] = neighbor;
    count += common != 0;
    found |= common;
  }
  return found;
}

}  // namespace

void LevelSearch::reset(Node node_count) {
  for (Buffer<Mask>& seen : seen_) {
    reached_.for_each_run(kMaxNodes,
                          [&](Node begin, Node end) { std::fill_n(&seen[begin], end - begin, 0); });
  }
  if (is_candidate_.size() < node_count) {
    for (Buffer<Mask>& seen : seen_) seen.resize(node_count, 0);
    is_candidate_.resize(node_count, 0);
    candidates_.resize(node_count + 1);
    feeders_.resize(node_count + kFeedersPerStep + kSpareFeeders, 0);
    // Untouched memory is free, and this much rarely has to move.
    visits_.resize(std::size_t{12} * node_count);
  }
  visit_count_ = 0;
  level_ends_.clear();
}

std::span<const Node> LevelSearch::list_unfinished(Node node_count) {
  std::size_t count = 0;
  for (Node node = 0; node < node_count; ++node) {
    candidates_[count] = node;
    count += seen(node) != all_;
  }
  return std::span(candidates_).first(count);
}

/// The nodes that the last level and its `starting` sources have new lanes for, in order.
std::span<const Node> LevelSearch::list_targets(const Adjacency& out,
                                                std::span<const Visit> starting) {
  Node* const candidates = candidates_.data();
  std::uint8_t* const is_candidate = is_candidate_.data();
  std::size_t count = 0;
  const auto add_targets = [&](std::span<const Visit> frontier) {
    for (const Visit visit : frontier) {
      for (const Node target : out.neighbors(visit.node)) {
        const std::uint8_t is_fresh = (visit.lanes & ~seen(target)) != 0;
        const std::uint8_t was_listed = is_candidate[target];
        is_candidate[target] = was_listed | is_fresh;
        candidates[count] = target;
        count += is_fresh > was_listed;
      }
    }
  };
  add_targets(starting);
  if (levels() > 0) add_targets(visits_on(levels() - 1));
  if (const Node size = out.node_count(); count * 32 > size) {
    count = 0;
    for (Node node = 0; node < size; ++node) {
      candidates[count] = node;
      count += is_candidate[node];
    }
  } else {
    std::sort(candidates, candidates + count);
  }
  for (const Node node : std::span(candidates, count)) is_candidate[node] = 0;
  return {candidates, count};
}

void LevelSearch::visit(Ways ways, std::span<const Node> candidates, const Context& context,
                        const Listener& listen) {
  ensure_size(visits_, visit_count_ + candidates.size());
  const std::size_t level = levels();
  const Mask* const before = seen_[(level + 2) % 3].data();
  const Mask* const other = seen_[(level + 1) % 3].data();
  Mask* const current = seen_[level % 3].data();
  const Mask all = all_;
  Outlook outlook{.unfinished_arcs = outlook_.unfinished_arcs};
  Visit* last = visits_.data() + visit_count_;
  for (auto next = candidates.begin(); next != candidates.end();) {
    if (next != candidates.begin()) context.check_stop();
    Visit* const first = last;
    for (std::size_t fed = 0; next != candidates.end() && fed < kFeedersPerStep; ++next) {
      const Node node = *next;
      const Mask wanted = all & ~(before[node] | other[node] | current[node]);
      const Mask lanes = list_feeders(ways.in, node, before, wanted, feeders_.data(), fed);
      current[node] |= lanes;
      *last = {lanes, node, static_cast<Arc>(fed)};
      last += lanes != 0;
      outlook.frontier_arcs += ways.out.degree(node) * std::size_t{lanes != 0};
      outlook.unfinished_arcs -= ways.in.degree(node) * std::size_t{lanes == wanted};
    }
    listen({level, {first, last}, feeders_.data()});
  }
  outlook_ = outlook;
  visit_count_ = last - visits_.data();
}

void LevelSearch::spread(Ways ways, std::span<const Source> sources, const Context& context,
                         const Listener& listen) {
  const Node node_count = ways.out.node_count();
  reset(node_count);
  all_ = ~Mask{0} >> (kLanes - sources.size());
  outlook_ = {.unfinished_arcs = ways.in.targets.size()};
  const StartLevels starts = start_levels(sources);
  const std::size_t last_start = std::ranges::max(starts);
  std::vector<Visit> starting;
  while (outlook_.frontier_arcs > 0 || levels() <= last_start) {
    // Asking every unfinished node is cheaper than first finding those that a wide level touches.
    const bool is_wide = 5 * outlook_.frontier_arcs > outlook_.unfinished_arcs + node_count;
    visit(ways, is_wide ? list_unfinished(node_count) : list_targets(ways.out, starting), context,
          listen);
    starting.clear();
    for (std::size_t lane = 0; levels() <= last_start && lane < sources.size(); ++lane) {
      if (starts[lane] != levels()) continue;
      const Node node = sources[lane].node;
      starting.push_back({Mask{1} << lane, node, 0});
      seen_[levels() % 3][node] |= Mask{1} << lane;
      outlook_.frontier_arcs += ways.out.degree(node);
    }
    level_ends_.push_back(visit_count_);
  }
  list_reached(node_count, sources);
}

void LevelSearch::list_reached(Node node_count, std::span<const Source> sources) {
  reached_ = {.node_count = node_count};
  if (visit_count_ > node_count) return;
  std::size_t count = 0;
  const auto add = [&](Node node) {
    candidates_[count] = node;
    count += std::exchange(is_candidate_[node], 1) == 0;
  };
  for (const Source& source : sources) add(source.node);
  for (const Visit& visit : std::span(visits_).first(visit_count_)) add(visit.node);
  std::sort(candidates_.data(), candidates_.data() + count);
  reached_.few = std::span(candidates_).first(count);
  for (const Node node : reached_.few) is_candidate_[node] = 0;
}

void LevelSearch::retrace(Ways ways, const Context& context, const Listener& listen) {
  for (std::size_t level = levels(); level-- > 0;) {
    const Mask* const beyond = seen_[(level + 1) % 3].data();
    const std::span<Visit> visits = visits_on(level);
    for (auto next = visits.begin(); next != visits.end();) {
      if (next != visits.begin()) context.check_stop();
      const auto first = next;
      for (std::size_t fed = 0; next != visits.end() && fed < kFeedersPerStep; ++next) {
        list_feeders(ways.out, next->node, beyond, next->lanes, feeders_.data(), fed);
        next->feeders_end = static_cast<Arc>(fed);
      }
      listen({level, {first, next}, feeders_.data()});
    }
  }
}

}  // namespace drbc
