#include "centrality/baselines/distances.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "centrality/hop_search.h"
#include "centrality/lane_search.h"
#include "centrality/length_search.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

using Lanes = LaneSearch<std::uint64_t>;

void add(Reach& reach, Node node, double distance) {
  reach.others += distance > 0;
  reach.total += distance;
  if (distance > reach.longest || (distance == reach.longest && node < reach.farthest)) {
    reach.longest = distance;
    reach.farthest = node;
  }
}

template <class Dag>
Reach reach_of(const Dag& dag) {
  Reach reach;
  for (const Node node : dag.reached) add(reach, node, dag.distances[node]);
  return reach;
}

/// One thread's searches.
class Surveyor {
 public:
  void measure(const Adjacency& rows, std::span<const Node> sources, std::span<Reach> results,
               const Context& context) {
    lanes_pay_ =
        lanes_pay_ && rows.lengths.empty() && measure_at_once(rows, sources, results, context);
    for (std::size_t at = 0; !lanes_pay_ && at < sources.size(); ++at) {
      context.check_stop();
      results[at] = rows.lengths.empty() ? reach_of(hops_.run(rows, sources[at]))
                                         : reach_of(lengths_.run(rows, sources[at]));
    }
  }

 private:
  /// Gives up on a graph so deep that the sources would rarely share a step.
  bool measure_at_once(const Adjacency& rows, std::span<const Node> nodes, std::span<Reach> results,
                       const Context& context) {
    constexpr std::size_t kMostLevels = 100;
    std::vector<Source> sources;
    for (const Node node : nodes) sources.push_back({node});
    depths_.resize(rows.node_count());
    const Lanes::Dag dag = lanes_.run(rows, depths_, sources, context);
    if (lanes_.levels() > kMostLevels) return false;
    for (const Node node : dag.reached) {
      for (std::uint64_t left = lanes_.reached_by(node); left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        add(results[lane], node, dag.distances[node * Lanes::kLanes + lane]);
      }
    }
    return true;
  }

  bool lanes_pay_ = true;
  std::vector<Node> depths_;
  Lanes lanes_{Lanes::Distances::record};
  HopSearch hops_;
  LengthSearch lengths_;
};

}  // namespace

std::vector<Reach> measure_reach(const Adjacency& rows, std::span<const Node> sources,
                                 const Context& context) {
  std::vector<Reach> results(sources.size());
  std::vector<Surveyor> surveyors(context.threads);
  const std::size_t batches = (sources.size() + Lanes::kLanes - 1) / Lanes::kLanes;
  parallel_for(batches, context, [&](std::size_t batch, int worker) {
    const std::size_t first = batch * Lanes::kLanes;
    const std::size_t count = std::min(Lanes::kLanes, sources.size() - first);
    if (worker == 0) context.report({"Distances", first, sources.size()});
    surveyors[worker].measure(rows, sources.subspan(first, count),
                              std::span(results).subspan(first, count), context);
  });
  return results;
}

}  // namespace drbc
