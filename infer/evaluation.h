#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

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

/// One object with the means over the graphs, and each graph's figures under "graphs".
std::string evaluations_as_json(std::span<const Evaluation> evaluations);
/// Tab-separated, with a row for each graph and, if there are several, one for the mean.
std::string evaluations_as_tsv(std::span<const Evaluation> evaluations);
/// The same rows for people, in percent.
std::string evaluations_as_table(std::span<const Evaluation> evaluations);

}  // namespace drbc
