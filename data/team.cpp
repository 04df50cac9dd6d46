#include "data/team.h"

#include <cstdlib>
#include <string_view>

#include "graph/module.h"

namespace drbc {
namespace {

bool counts_several(const char* variable) {
  const char* const count = std::getenv(variable);
  return count != nullptr && std::string_view(count) != "1";
}

}  // namespace

const Team& Team::alone() {
  static const Team team;
  return team;
}

std::unique_ptr<Team> join_team() {
  const bool by_slurm =
      std::getenv("PMIX_RANK") != nullptr && counts_several("SLURM_STEP_NUM_TASKS");
  if (!by_slurm && !counts_several("OMPI_COMM_WORLD_SIZE")) return std::make_unique<Team>();
  const void* const table = load_module("mpi", "several ranks need a build with Open MPI");
  return static_cast<const MpiModule*>(table)->join();
}

}  // namespace drbc
