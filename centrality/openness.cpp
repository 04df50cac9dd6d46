#include "centrality/openness.h"

#include <algorithm>

#include "graph/random.h"

namespace drbc {
namespace {

constexpr std::size_t kSampledRoutes = 12;
/// Proving a larger neighbourhood closed would cost more than probing the graph.
constexpr std::size_t kMostRoutesToProve = 1 << 17;

/// Binary search without the branches, which here are coin tosses.
bool holds(std::span<const Node> row, Node node) {
  if (row.empty()) return false;
  const Node* first = row.data();
  for (std::size_t size = row.size(); size > 1; size -= size / 2) {
    first += first[size / 2] <= node ? size / 2 : 0;
  }
  return *first == node;
}

bool is_open(const Graph& graph, Node from, Node to) {
  if (from == to) return false;
  if (graph.weighted()) return true;
  const bool from_is_shorter = graph.out().degree(from) < graph.in().degree(to);
  return !holds(from_is_shorter ? graph.out().neighbors(from) : graph.in().neighbors(to),
                from_is_shorter ? to : from);
}

/// Whether `from` has an arc to each of `targets` other than itself.
bool links_to_all(const Graph& graph, Node from, std::span<const Node> targets) {
  const auto row = graph.out().neighbors(from);
  if (row.size() > 16 * targets.size() || graph.weighted()) {
    return std::ranges::none_of(targets, [&](Node to) { return is_open(graph, from, to); });
  }
  const auto [self, after] = std::ranges::equal_range(targets, from);
  return std::includes(row.begin(), row.end(), targets.begin(), self) &&
         std::includes(row.begin(), row.end(), after, targets.end());
}

}  // namespace

float openness(const Graph& graph, Node node) {
  const auto sources = graph.in().neighbors(node);
  const auto targets = graph.out().neighbors(node);
  // In an undirected graph a route and its reverse are one.
  const auto targets_of = [&](std::size_t source) {
    return targets.first(graph.directed() ? targets.size() : source);
  };
  const std::size_t routes = graph.directed() ? sources.size() * targets.size()
                                              : sources.size() * (sources.size() - 1) / 2;
  if (routes == 0) return 0;
  std::size_t open = 0;
  if (routes <= kSampledRoutes) {
    for (std::size_t source = 0; source < sources.size(); ++source) {
      for (const Node to : targets_of(source)) open += is_open(graph, sources[source], to);
    }
    return static_cast<float>(open) / static_cast<float>(routes);
  }

  // Seeded by the neighbourhood's size alone, so that twins get the same answer.
  Random random(routes);
  for (std::size_t draw = 0; draw < kSampledRoutes; ++draw) {
    const std::size_t source = random.below(sources.size());
    std::size_t target = random.below(targets.size() - (graph.directed() ? 0 : 1));
    if (!graph.directed() && target >= source) ++target;
    open += is_open(graph, sources[source], targets[target]);
  }
  if (open > 0) return static_cast<float>(open) / kSampledRoutes;
  constexpr float kBarelyOpen = 0.5F / kSampledRoutes;
  if (routes > kMostRoutesToProve) return kBarelyOpen;
  for (std::size_t source = sources.size(); source-- > 0;) {
    if (!links_to_all(graph, sources[source], targets_of(source))) return kBarelyOpen;
  }
  return 0;
}

}  // namespace drbc
