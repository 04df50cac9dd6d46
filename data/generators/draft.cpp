#include "data/generators/draft.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <utility>

#include "graph/error.h"

namespace drbc {

void Draft::require_more_nodes_than(std::string_view parameter, Node value) const {
  if (node_count() > value) return;
  throw UsageError("{} is {}, but must be below the number of nodes, {} without leaves and chains",
                   parameter, value, node_count());
}

void Draft::expect_edges(double count) {
  if (count > kMaxEdges) {
    throw UsageError("the graph would have about {:.0f} edges, and the limit is {}", count,
                     kMaxEdges);
  }
  list_.edges.reserve(static_cast<std::size_t>(count));
}

Node Draft::draw_by_degree(Random& random) const {
  const Edge edge = list_.edges[random.below(list_.edges.size())];
  return random.chance(0.5) ? edge.source : edge.target;
}

void Draft::thin(std::span<const double> costs, std::size_t count) {
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(costs.size());
  for (const double cost : costs) order.emplace_back(cost, order.size());
  std::ranges::sort(order);

  const Buffer<Edge> offered = std::exchange(list_.edges, {});
  boost::disjoint_sets_with_storage<> trees(node_count());
  std::vector<Edge> spare;
  for (const auto& [cost, edge] : order) {
    const auto [a, b] = offered[edge];
    if (trees.find_set(a) == trees.find_set(b)) {
      spare.push_back({a, b});
    } else {
      trees.union_set(a, b);
      link(a, b);
    }
  }
  for (const auto [a, b] : spare) {
    if (list_.edges.size() < count) link(a, b);
  }
}

}  // namespace drbc
