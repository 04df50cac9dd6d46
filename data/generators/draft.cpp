#include "data/generators/draft.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>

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

void Draft::poll() const {
  context_.check_stop();
  if (list_.edges.size() > kMaxEdges) {
    throw UsageError("the graph passes the limit of {} edges", kMaxEdges);
  }
}

Node Draft::draw_by_degree(Random& random) const {
  const Edge edge = list_.edges[random.below(list_.edges.size())];
  return random.chance(0.5) ? edge.source : edge.target;
}

void Draft::thin(std::span<const double> costs, std::size_t count) {
  if (count >= list_.edges.size()) return;
  struct Offer {
    double cost;
    Edge edge;
  };
  Buffer<Offer> offers(costs.size());
  for (std::size_t i = 0; i < offers.size(); ++i) offers[i] = {costs[i], list_.edges[i]};
  boost::sort::pdqsort_branchless(offers.begin(), offers.end(),
                                  [](const Offer& a, const Offer& b) { return a.cost < b.cost; });

  list_.edges.clear();
  std::vector<Node> ranks(node_count());
  std::vector<Node> parents(node_count());
  std::iota(parents.begin(), parents.end(), 0);
  boost::disjoint_sets trees(ranks.data(), parents.data());
  Buffer<Edge> spare;
  for (const Offer& offer : offers) {
    const auto [a, b] = offer.edge;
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
