#include "centrality/coverage.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "centrality/hop_search.h"
#include "centrality/level_search.h"

namespace drbc {
namespace {

/// Nodes that have arcs to follow, spread evenly over the block.
std::vector<Source> choose_pilots(const Graph& graph, std::size_t count) {
  std::vector<Node> nodes;
  std::ranges::copy_if(graph.nodes(), std::back_inserter(nodes),
                       [&](Node node) { return graph.out().degree(node) > 0; });
  std::vector<Source> pilots(std::min(count, nodes.size()));
  for (std::size_t pilot = 0; pilot < pilots.size(); ++pilot) {
    pilots[pilot].node = nodes[(2 * pilot + 1) * nodes.size() / (2 * pilots.size())];
  }
  return pilots;
}

double share_of(const Graph& graph, Node node) {
  return (1.0 + graph.out().degree(node)) /
         static_cast<double>(graph.node_count() + graph.arc_count());
}

double cover_at_once(const Graph& graph, const Context& context) {
  const std::vector<Source> pilots = choose_pilots(graph, LevelSearch::kLanes);
  double covered = 0;
  for (const Source& pilot : pilots) covered += share_of(graph, pilot.node);
  LevelSearch().spread({graph.out(), graph.in()}, pilots, context,
                       [&](const LevelSearch::Step& step) {
                         for (const LevelSearch::Visit& visit : step.visits) {
                           covered += std::popcount(visit.lanes) * share_of(graph, visit.node);
                         }
                       });
  return covered / static_cast<double>(pilots.size());
}

double cover_one_by_one(const Graph& graph, const Context& context) {
  HopSearch search;
  double covered = 0;
  double searches = 0;
  for (const Source& pilot : choose_pilots(graph, 16)) {
    context.check_stop();
    for (const Node node : search.run(graph.out(), pilot.node).reached)
      covered += share_of(graph, node);
    ++searches;
    // On a street map every search reaches nearly everything.
    if (searches == 3 && covered / searches > 0.95) break;
  }
  return covered / searches;
}

}  // namespace

double search_coverage(const Block& block, const Context& context) {
  if (!block.graph.directed()) return 1;
  return block.is_small_world() ? cover_at_once(block.graph, context)
                                : cover_one_by_one(block.graph, context);
}

}  // namespace drbc
