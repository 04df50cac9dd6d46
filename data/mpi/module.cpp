#include "graph/module.h"

#include <mpi.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <exception>

#include "data/team.h"

// MPI's default is to end the whole job on any error, so no call has a result to check.

namespace drbc {
namespace {

/// MPI's buffers may be less aligned than a `FixedSum`.
void add_totals(void* from, void* to, int* count, MPI_Datatype* /*type*/) {
  for (std::size_t at = 0; at < *count * sizeof(FixedSum); at += sizeof(FixedSum)) {
    FixedSum term;
    FixedSum total;
    std::memcpy(&term, static_cast<const char*>(from) + at, sizeof(FixedSum));
    std::memcpy(&total, static_cast<const char*>(to) + at, sizeof(FixedSum));
    total.add(term);
    std::memcpy(static_cast<char*>(to) + at, &total, sizeof(FixedSum));
  }
}

/// Open MPI spends a second on looking for networks, which ranks on one host have no use for. What
/// the user has chosen stays.
void skip_networks_on_one_host() {
  const char* const all = std::getenv("OMPI_COMM_WORLD_SIZE");
  const char* const here = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  if (all == nullptr || here == nullptr || std::strcmp(all, here) != 0) return;
  setenv("OMPI_MCA_pml", "ob1", /*replace=*/0);
  setenv("OMPI_MCA_btl", "self,vader", /*replace=*/0);
}

class MpiTeam final : public Team {
 public:
  MpiTeam() {
    skip_networks_on_one_host();
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Type_contiguous(sizeof(FixedSum), MPI_BYTE, &total_type_);
    MPI_Type_commit(&total_type_);
    MPI_Op_create(add_totals, /*commute=*/1, &addition_);
  }

  /// A rank that fails must not wait for the others. It just exits, and the launcher ends them.
  ~MpiTeam() override {
    if (std::uncaught_exceptions() == 0) MPI_Finalize();
  }

  [[nodiscard]] Share share() const override {
    return {static_cast<std::size_t>(rank_), static_cast<std::size_t>(size_)};
  }

  void broadcast(std::size_t& value) const override {
    MPI_Bcast(&value, sizeof(value), MPI_BYTE, 0, MPI_COMM_WORLD);
  }

  void collect(std::span<FixedSum> totals) const override {
    MPI_Reduce(leads() ? MPI_IN_PLACE : totals.data(), leads() ? totals.data() : nullptr,
               static_cast<int>(totals.size()), total_type_, addition_, 0, MPI_COMM_WORLD);
    if (!leads()) std::ranges::fill(totals, FixedSum());
  }

  void meet() const override { MPI_Barrier(MPI_COMM_WORLD); }

 private:
  int rank_ = 0;
  int size_ = 1;
  MPI_Datatype total_type_ = MPI_DATATYPE_NULL;
  MPI_Op addition_ = MPI_OP_NULL;
};

std::unique_ptr<Team> join() { return std::make_unique<MpiTeam>(); }

}  // namespace
}  // namespace drbc

DRBC_MODULE(drbc::MpiModule, mpi){drbc::join};
