#pragma once

#include <span>
#include <string>

#include "infer/evaluation.h"

namespace drbc {

/// One object with the means over the graphs, and each graph's figures under "graphs".
std::string evaluations_as_json(std::span<const Evaluation> evaluations);
/// Tab-separated, with a row for each graph and, if there are several, one for the mean.
std::string evaluations_as_tsv(std::span<const Evaluation> evaluations);
/// The same rows for people, in percent.
std::string evaluations_as_table(std::span<const Evaluation> evaluations);

}  // namespace drbc
