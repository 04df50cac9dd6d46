#include "infer/methods.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "centrality/baselines/centralities.h"
#include "graph/error.h"
#include "model/predict.h"

namespace drbc {
namespace {

Estimate run_exact(const MethodInput& input) {
  std::vector<double> scores = exact_run(input.graph, input.exact, input.context);
  return {.scores = scores, .known = scores, .spreads = std::vector<float>(scores.size())};
}

/// A model that draws its own walks takes their seed from the caller.
Estimate predict_with(const Model& model, const MethodInput& input) {
  if (model.architecture().features != FeatureKind::node2vec) {
    return predict(model, input.graph, input.sampling, input.context);
  }
  Architecture seeded = model.architecture();
  seeded.walks.seed = input.sampling.seed;
  return predict(Model(seeded, model.parameters(), model.config()), input.graph, input.sampling,
                 input.context);
}

Estimate run_model(const MethodInput& input) { return predict_with(*input.model, input); }

Estimate run_node2vec(const MethodInput& input) {
  return predict_with(load_model("node2vec"), input);
}

Estimate run_sample(const MethodInput& input) {
  return sample_betweenness(input.graph, input.sampling, input.context);
}

/// Adapts a function of a graph and a context that gives one score for each node.
template <auto centrality>
Estimate run_baseline(const MethodInput& input) {
  return {.scores = centrality(input.graph, input.context)};
}

constexpr Method kMethods[] = {
    {"model", Scale::betweenness, run_model},
    {"exact", Scale::betweenness, run_exact},
    {"sample", Scale::betweenness, run_sample},
    {"degree", Scale::order, run_baseline<degree_centrality>},
    {"closeness", Scale::order, run_baseline<closeness_centrality>},
    {"eigenvector", Scale::order, run_baseline<eigenvector_centrality>},
    {"clustering", Scale::order, run_baseline<clustering_coefficients>},
    {"node2vec", Scale::order, run_node2vec},
};

}  // namespace

std::vector<std::string_view> method_names() {
  std::vector<std::string_view> names = {"auto"};
  for (const Method& method : kMethods) names.push_back(method.name);
  return names;
}

const Method& find_method(std::string_view name) {
  const auto* found = std::ranges::find(kMethods, name, &Method::name);
  if (found != std::end(kMethods)) return *found;
  throw UsageError("the method '{}' is not one of {}", name, fmt::join(method_names(), ", "));
}

}  // namespace drbc
