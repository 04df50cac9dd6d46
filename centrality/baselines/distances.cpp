#include "centrality/baselines/distances.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "centrality/length_search.h"
#include "centrality/source_order.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

using Lanes = std::uint64_t;
constexpr std::size_t kLanes = 64;

/// Positions in `sources`, with close sources side by side, since those share most of a search.
Buffer<Node> order_of_search(const Adjacency& rows, std::span<const Node> sources) {
  if (sources.size() == 1) return {0};
  std::vector<Node> positions(rows.node_count(), kNoNode);
  for (Node position = 0; position < sources.size(); ++position) {
    positions[sources[position]] = position;
  }
  Buffer<Node> order = order_in_balls(rows, kLanes);
  for (Node& entry : order) entry = positions[entry];
  std::erase(order, kNoNode);
  return order;
}

/// One thread's searches. Unlike those for betweenness, the ones by hops keep no paths.
class Surveyor {
 public:
  Surveyor(const Adjacency& rows, std::span<const Node> counts) : rows_(rows), counts_(counts) {}

  Reach by_length(Node source) {
    const auto dag = lengths_.run(rows_, source);
    Reach reach{.farthest = source};
    for (const Node node : dag.reached) {
      const double distance = dag.distances[node];
      reach.nodes += count_of(node);
      reach.total += count_of(node) * distance;
      if (distance > reach.longest) reach.farthest = node;
      reach.longest = std::max(reach.longest, distance);
    }
    return reach;
  }

  /// Searches breadth first from one source for each bit of a word (Then et al., VLDB 2014).
  std::array<Reach, kLanes> by_hops(std::span<const Node> sources, const Context& context) {
    marks_.resize(rows_.node_count());
    arrivals_.resize(rows_.node_count() + 1);
    std::size_t arrived = 0;
    for (const Node source : sources) {
      marks_[source] = {Lanes{1} << arrived, Lanes{1} << arrived};
      arrivals_[arrived++] = source;
    }
    std::array<Reach, kLanes> reaches{};
    for (Node hops = 0; arrived > 0; ++hops) {
      context.check_stop();
      form_frontier(arrived);
      tally(hops, std::span(reaches).first(sources.size()));
      arrived = expand_frontier();
    }
    for (const Node node : reached_) marks_[node].seen = 0;
    reached_.clear();
    return reaches;
  }

 private:
  struct Marks {
    Lanes seen = 0;
    /// Those of `seen` that get there on the coming level.
    Lanes arriving = 0;
  };
  struct Visit {
    Node node;
    Lanes lanes;
  };

  [[nodiscard]] Node count_of(Node node) const { return counts_.empty() ? 1 : counts_[node]; }

  void form_frontier(std::size_t arrived) {
    frontier_.resize(arrived);
    for (std::size_t at = 0; at < arrived; ++at) {
      Marks& marks = marks_[arrivals_[at]];
      if (marks.seen == marks.arriving) reached_.push_back(arrivals_[at]);
      frontier_[at] = {arrivals_[at], std::exchange(marks.arriving, 0)};
    }
  }

  void tally(Node hops, std::span<Reach> reaches) const {
    std::array<Node, kLanes> found{};
    for (const auto [node, lanes] : frontier_) {
      const Node count = count_of(node);
      for (Lanes left = lanes; left != 0; left &= left - 1) {
        found[std::countr_zero(left)] += count;
        reaches[std::countr_zero(left)].farthest = node;
      }
    }
    for (std::size_t lane = 0; lane < reaches.size(); ++lane) {
      reaches[lane].nodes += found[lane];
      reaches[lane].total += static_cast<double>(hops) * found[lane];
      if (found[lane] > 0) reaches[lane].longest = hops;
    }
  }

  /// Returns the number of arrivals. A branch here would be mispredicted half the time.
  std::size_t expand_frontier() {
    std::size_t arrived = 0;
    for (const auto [node, lanes] : frontier_) {
      for (const Node target : rows_.neighbors(node)) {
        const auto [seen, arriving] = marks_[target];
        const Lanes fresh = lanes & ~seen;
        marks_[target] = {seen | fresh, arriving | fresh};
        arrivals_[arrived] = target;
        arrived += std::size_t{arriving == 0} & std::size_t{fresh != 0};
      }
    }
    return arrived;
  }

  const Adjacency& rows_;
  std::span<const Node> counts_;
  LengthSearch lengths_;
  Buffer<Marks> marks_;
  Buffer<Node> arrivals_;
  Buffer<Visit> frontier_;
  Buffer<Node> reached_;
};

}  // namespace

std::vector<Reach> measure_reach(const Adjacency& rows, std::span<const Node> sources,
                                 const Context& context, std::span<const Node> counts) {
  const Buffer<Node> order = order_of_search(rows, sources);
  std::vector<Reach> results(sources.size());
  std::vector<Surveyor> surveyors(context.threads, Surveyor(rows, counts));
  parallel_for((order.size() + kLanes - 1) / kLanes, context, [&](std::size_t index, int worker) {
    const std::size_t first = index * kLanes;
    if (worker == 0) context.report({"Distances", first, order.size()});
    const auto positions = std::span(order).subspan(first, std::min(kLanes, order.size() - first));
    std::vector<Node> batch;
    for (const Node position : positions) batch.push_back(sources[position]);
    if (rows.lengths.empty()) {
      const auto reaches = surveyors[worker].by_hops(batch, context);
      for (std::size_t lane = 0; lane < batch.size(); ++lane)
        results[positions[lane]] = reaches[lane];
      return;
    }
    for (const Node position : positions) {
      context.check_stop();
      results[position] = surveyors[worker].by_length(sources[position]);
    }
  });
  return results;
}

}  // namespace drbc
