#pragma once

#include <string>

#include "experiments/options.h"
#include "graph/context.h"

namespace drbc {

/// Checks the chosen experiments, and says in a line how long they are likely to take.
std::string plan_reproduction(const ReproduceOptions& options, const Context& context = {});

/// Runs the chosen experiments, going on from whatever the folder holds. After each it writes
/// `results.json` and `report.html`, which also keep the folder's earlier experiments.
void reproduce(const ReproduceOptions& options, const Context& context = {});

}  // namespace drbc
