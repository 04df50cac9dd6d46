#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "centrality/exact.h"

namespace drbc {

/// The processes that share a job. All must make the same calls in the same order. This base class
/// is a process on its own.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  [[nodiscard]] virtual Share share() const { return {}; }
  /// The leader reads and writes what there is only one of.
  [[nodiscard]] bool leads() const { return share().index == 0; }

  /// Gives every process the leader's value.
  virtual void broadcast(std::size_t& /*value*/) const {}
  /// Adds the others' totals to the leader's, and zeroes them.
  virtual void collect(std::span<FixedSum> /*totals*/) const {}
  /// Returns once every process has called it.
  virtual void meet() const {}

  static const Team& alone();
};

/// The MPI ranks, if `mpirun` or `srun` started this process as one of several. MPI is loaded only
/// then. A process can join once.
std::unique_ptr<Team> join_team();

struct MpiModule {
  std::unique_ptr<Team> (*join)();
};

}  // namespace drbc
