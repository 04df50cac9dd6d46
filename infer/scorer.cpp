#include "infer/scorer.h"

#include <utility>

#include "graph/error.h"
#include "infer/auto_method.h"
#include "model/device.h"
#include "model/model.h"

namespace drbc {
namespace {

constexpr const char* kDefaultModel = "guided";

void normalize(Estimate& estimate, const Graph& graph) {
  const double pairs = graph.pairs_of_others();
  if (pairs == 0) return;
  for (double& score : estimate.scores) score /= pairs;
  for (double& known : estimate.known) known /= pairs;
  estimate.ceiling /= pairs;
  estimate.resolution /= pairs;
}

}  // namespace

Scorer::Scorer(ScoreOptions options) : options_(std::move(options)) {
  if (options_.model.empty()) {
    options_.model = kDefaultModel;
  } else if (options_.method == "auto" || options_.method == "model") {
    options_.method = "model";
  } else {
    throw UsageError("the method {} takes no model", options_.method);
  }
  if (options_.method == "auto" && !options_.exact.checkpoint.empty()) options_.method = "exact";
  if (options_.method != "exact" && !options_.exact.checkpoint.empty()) {
    throw UsageError("only the method exact takes a checkpoint");
  }
  if (options_.method != "exact" && options_.exact.team->share().count > 1) {
    throw UsageError("only the method exact can be shared by several ranks");
  }
  if (options_.method == "auto") return;

  const Method& method = find_method(options_.method);
  if (method.name == "model") model_ = std::make_shared<Model>(load_model(options_.model));
  if (!estimates_betweenness(method) && (options_.normalize || options_.intervals)) {
    throw UsageError("{} only puts the nodes in order and does not estimate betweenness, so {}",
                     describe(method),
                     options_.intervals ? "it has no intervals" : "it cannot be normalized");
  }
}

const Method& Scorer::method_for(const Graph& graph, const Context& context) const {
  if (options_.method != "auto") return find_method(options_.method);
  return find_method(exact_is_quick(graph, context) ? "exact" : "model");
}

std::string Scorer::describe(const Method& method) const {
  std::string text = method.name == "model" ? "model " + options_.model : std::string(method.name);
  const auto& probes = options_.sampling.probes;
  if (!probes || method.name == "exact" || !estimates_betweenness(method)) return text;
  return fmt::format("{}, {} probes", text, *probes);
}

Estimate Scorer::score(const Graph& graph, const Method& method, const Context& context) const {
  require_device(context.device);
  // "auto" loads its model this late so that a small graph never waits for it.
  const auto model = method.name == "model" && !model_
                         ? std::make_shared<const Model>(load_model(options_.model))
                         : model_;
  Estimate estimate = method.run({graph, options_.sampling, model.get(), options_.exact, context});
  if (options_.normalize) normalize(estimate, graph);
  return estimate;
}

bool Scorer::estimates_betweenness(const Method& method) const {
  return model_ ? model_->architecture().is_guided() : method.scale == Scale::betweenness;
}

}  // namespace drbc
