#pragma once

#include "experiments/experiment.h"
#include "graph/context.h"

namespace drbc {

/// Trains and tests, and returns the experiment's entry of `results.json`. Labels, networks and
/// scores are kept in the options' folder under names that follow from their content, so whatever
/// another experiment or an earlier run has finished is not done again.
Json run_experiment(const Experiment& experiment, const ReproduceOptions& options,
                    const Context& context);

}  // namespace drbc
