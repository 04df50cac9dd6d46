#include "model/predict.h"

#include <algorithm>

#include "centrality/openness.h"
#include "graph/error.h"
#include "graph/parallel.h"
#include "model/features.h"
#include "model/guidance.h"

namespace drbc {
namespace {

Estimate rank_by_network(const Model& model, const Graph& graph, const Context& context) {
  const Matrix outputs =
      model.run(ranking_input(graph, model.architecture(), context), Stage::outputs, context);
  std::vector<double> scores(outputs.values.begin(), outputs.values.end());
  if (scores.empty()) return {};
  // As in the authors' code, nodes that are known to have no betweenness come last.
  const double last = std::ranges::min(scores) - 1;
  parallel_ranges(scores.size(), 2048, context, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      if (openness(graph, node) == 0) scores[node] = last;
    }
  });
  return {.scores = std::move(scores)};
}

}  // namespace

Estimate predict(const Model& model, const Graph& graph, const SamplingOptions& options,
                 const Context& context) {
  if (!model.architecture().is_guided()) return rank_by_network(model, graph, context);
  const auto correct = [&](const Block& block, const Probes& probes, const Moments& moments) {
    const Guidance guidance =
        prepare_guidance(block, probes, moments, model.architecture(), context);
    return apply_guidance(block, guidance, model.run(guidance.input, Stage::outputs, context),
                          context);
  };
  return estimate_by_blocks(graph, options, correct, context);
}

Matrix embed(const Model& model, const Graph& graph, const Context& context) {
  if (model.architecture().is_guided()) {
    throw UsageError("a guided model has no embeddings for the nodes that are solved exactly");
  }
  return model.run(ranking_input(graph, model.architecture(), context), Stage::embeddings, context);
}

}  // namespace drbc
