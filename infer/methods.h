#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "centrality/estimate.h"
#include "centrality/sample.h"
#include "data/exact_run.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

class Model;

/// What a method may draw on.
struct MethodInput {
  const Graph& graph;
  const SamplingOptions& sampling;
  /// Set for the method "model" alone.
  const Model* model;
  const ExactRunOptions& exact;
  const Context& context;
};

/// Whether scores estimate betweenness itself, or only put the nodes in order. For the method
/// "model" it is that of the default model.
enum class Scale { betweenness, order };

struct Method {
  std::string_view name;
  Scale scale;
  Estimate (*run)(const MethodInput&);
};

/// "auto", then the name of each method.
std::vector<std::string_view> method_names();

/// Throws `UsageError` for an unknown name. "auto" is a choice between methods and not one of them.
const Method& find_method(std::string_view name);

}  // namespace drbc
