#include "infer/evaluation.h"

#include <chrono>
#include <vector>

#include "centrality/exact.h"

namespace drbc {

Evaluation evaluate(const Scorer& scorer, const Graph& graph, std::span<const double> truth,
                    const Context& context) {
  const auto start = std::chrono::steady_clock::now();
  const Method& method = scorer.method_for(graph, context);
  const Estimate estimate = scorer.score(graph, method, context);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  std::vector<double> exact;
  if (truth.empty()) {
    exact = method.name == "exact" ? estimate.scores : exact_betweenness(graph, context);
    truth = exact;
  }
  return {measure(estimate.scores, truth), elapsed.count(), std::string(method.name)};
}

}  // namespace drbc
