#pragma once

#include <span>
#include <string>

#include "infer/metrics.h"
#include "infer/scorer.h"

namespace drbc {

struct Evaluation {
  Metrics metrics = {};
  /// The method's own time, without reading the graph or finding the truth.
  double seconds = 0;
  std::string method = {};
  /// Whatever the caller calls the graph.
  std::string graph = {};
};

/// Scores `graph` and compares. With an empty `truth`, exact scores are computed.
Evaluation evaluate(const Scorer& scorer, const Graph& graph, std::span<const double> truth,
                    const Context& context = {});

}  // namespace drbc
