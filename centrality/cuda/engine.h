#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "centrality/blocks.h"
#include "centrality/fixed_sum.h"
#include "centrality/moments.h"
#include "centrality/source.h"
#include "graph/context.h"

namespace drbc {

/// The GPU sweeps up to this many runs of `kExactBatch` sources at once.
inline constexpr unsigned kCudaBatches = 8;

/// Sweeps over an unweighted block from any number of sources.
struct CudaSweeps {
  const Block& block;
  /// The block's `out()` or `in()`.
  const Adjacency& rows;
  std::span<const Source> sources;
  /// Bytes that it may take, if the GPU has that many free.
  std::size_t memory = std::numeric_limits<std::size_t>::max();
};

/// Runs of `kExactBatch` sources whose path counts overflowed, which are left to a `Sweeper`.
using LeftOver = std::vector<std::span<const Source>>;

/// What a `Sweeper` does, on the GPU. Progress is reported in runs of `kExactBatch` sources.
struct CudaEngine {
  /// Throws an `Error` that says why, if there is no GPU to use.
  void (*check)();
  /// Does ahead of time what the first call would have to.
  void (*warm_up)();
  /// The bits depend on neither the memory nor which sources come together.
  LeftOver (*add_dependencies)(const CudaSweeps&, std::span<FixedSum> totals, const Context&);
  LeftOver (*add_moments)(const CudaSweeps&, Moments& moments, const Context&);
};

inline constexpr std::string_view kNeedsCudaBuild =
    "CUDA is not available without a build with -DDRBC_CUDA=ON";

/// Throws an `Error` if the build has no CUDA.
const CudaEngine& cuda_engine();

/// Whether the context asks for the GPU, and the block's levels are wide enough to use one.
bool suits_cuda(const Block& block, const Context& context);

}  // namespace drbc
