#pragma once

#include <filesystem>
#include <vector>

#include "data/team.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

struct ExactRunOptions {
  /// Where progress is saved, and taken up again. Empty for none.
  std::filesystem::path checkpoint = {};
  /// About how many seconds pass between saves.
  double checkpoint_every = 60;
  const Team* team = &Team::alone();
};

/// `exact_betweenness` for long jobs, to the same bits: it notes its expected time, can be shared
/// by a team, and can go on after a crash with any other team. Only the leader gets the scores.
std::vector<double> exact_run(const Graph& graph, const ExactRunOptions& options,
                              const Context& context);

}  // namespace drbc
