#include "infer/scorer.h"

#include <utility>

#include "centrality/exact.h"
#include "graph/error.h"

namespace drbc {
namespace {

constexpr double kLongestAutomaticExactSeconds = 1;

void normalize(Estimate& estimate, const Graph& graph) {
  const double others = graph.node_count() - 1.0;
  if (others < 2) return;
  const double pairs = others * (others - 1) / (graph.directed() ? 1 : 2);
  for (double& score : estimate.scores) score /= pairs;
  for (double& known : estimate.known) known /= pairs;
  estimate.ceiling /= pairs;
  estimate.resolution /= pairs;
}

}  // namespace

Scorer::Scorer(ScoreOptions options) : options_(std::move(options)) {
  if (options_.sampling.probes == 0) throw UsageError("there must be at least one probe");
  if (options_.method == "auto") return;
  const Method& method = find_method(options_.method);
  if (method.scale == Scale::order && (options_.normalize || options_.intervals)) {
    throw UsageError("{} only puts the nodes in order and does not estimate betweenness, so {}",
                     describe(method),
                     options_.intervals ? "it has no intervals" : "it cannot be normalized");
  }
}

const Method& Scorer::method_for(const Graph& graph) const {
  if (options_.method != "auto") return find_method(options_.method);
  return find_method(exact_seconds(graph) <= kLongestAutomaticExactSeconds ? "exact" : "sample");
}

std::string Scorer::describe(const Method& method) const { return std::string(method.name); }

Estimate Scorer::score(const Graph& graph, const Method& method, const Context& context) const {
  Estimate estimate = method.run({graph, options_.sampling, model_.get(), context});
  if (options_.normalize) normalize(estimate, graph);
  return estimate;
}

}  // namespace drbc
