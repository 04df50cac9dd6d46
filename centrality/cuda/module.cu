#include <array>
#include <bit>
#include <cmath>

#include "centrality/cuda/batch_sweeper.cuh"
#include "centrality/sweeper.h"
#include "graph/module.h"

namespace drbc::cuda {
namespace {

static_assert(kExactBatch == kWarp, "a slice that overflows must be one batch for the CPU");

/// A tally has each thread `add` its dependencies to a `Sum`, and the whole warp `commit` them.
struct ExactTally {
  using Real = double;
  using Sum = FixedSum;
  static constexpr Credit kCredit = Credit::whole;

  FixedSum* totals;

  static __device__ void add(Sum& sum, const Lane& source, double dependency, double /*hops*/) {
    if (dependency > 0) sum.add(source.weight * dependency);
  }

  __device__ void commit(Node node, Sum sum) const {
    for (unsigned step = kWarp / 2; step > 0; step /= 2) {
      auto words = std::bit_cast<std::array<std::uint64_t, 2>>(sum);
      for (std::uint64_t& word : words) word = __shfl_xor_sync(kWholeWarp, word, step);
      sum.add(std::bit_cast<FixedSum>(words));
    }
    if (lane() == 0) totals[node].add(sum);
  }
};

using Term = float;
constexpr Term if_above(Term value, float threshold, Term term) {
  return value > threshold ? term : 0;
}
__host__ __device__ Term square_root(Term value) { return sqrtf(value); }

#include "centrality/moment_terms-inl.h"

struct MomentTally {
  using Real = float;
  using Sum = std::array<float, kMomentCount>;
  static constexpr Credit kCredit = Credit::linear;

  float* sums;
  std::size_t node_count;

  static __device__ void add(Sum& sum, const Lane& source, float dependency, float hops) {
    for_each_term(dependency, hops, static_cast<float>(source.weight), source.uncertainty,
                  [&](Moment moment, float term) { sum[static_cast<int>(moment)] += term; });
  }

  __device__ void commit(Node node, const Sum& sum) const {
    float own = 0;
#pragma unroll
    for (unsigned moment = 0; moment < kMomentCount; ++moment) {
      const float total = warp_sum(sum[moment]);
      if (lane() == moment) own = total;
    }
    if (own > 0) sums[lane() * node_count + node] += own;
  }
};

/// Starts with the widest batches, and halves them until they fit in memory.
template <class Tally>
LeftOver sweep(const CudaSweeps& sweeps, const Tally& tally, const Context& context) {
  const DeviceBlock block(sweeps.block, sweeps.rows);
  std::span<const Source> rest = sweeps.sources;
  const auto first = [&](std::size_t count) { return rest.first(std::min(count, rest.size())); };
  const std::size_t total = divide_up(rest.size(), kWarp);
  LeftOver left_over;
  for (unsigned slices = std::min<std::size_t>(kMostSlices, total); !rest.empty(); slices /= 2) {
    try {
      BatchSweeper<typename Tally::Real> sweeper(sweeps, block, slices);
      while (!rest.empty()) {
        const unsigned overflowed = sweeper.run(first(slices * kWarp), tally, context);
        for (unsigned slice = 0; slice < slices; ++slice) {
          if ((overflowed >> slice & 1) != 0) left_over.push_back(first(kWarp));
          rest = rest.subspan(first(kWarp).size());
        }
        context.report({"probes", total - divide_up(rest.size(), kWarp) - left_over.size(), total});
      }
    } catch (const OutOfMemory&) {
      if (slices == 1) throw;
    }
  }
  return left_over;
}

LeftOver add_dependencies(const CudaSweeps& sweeps, std::span<FixedSum> totals,
                          const Context& context) {
  Array<FixedSum> sums(sweeps.rows.node_count());
  sums.zero();
  LeftOver left_over = sweep(sweeps, ExactTally{sums.data()}, context);
  Buffer<FixedSum> results(sums.size());
  copy(sums.data(), sums.size(), results.data());
  for (Node node = 0; node < results.size(); ++node) {
    totals[sweeps.block.nodes[node]].add(results[node]);
  }
  return left_over;
}

LeftOver add_moments(const CudaSweeps& sweeps, Moments& moments, const Context& context) {
  const Array<float> sums(moments.sums());
  LeftOver left_over = sweep(sweeps, MomentTally{sums.data(), moments.node_count()}, context);
  copy(sums.data(), sums.size(), moments.sums().data());
  return left_over;
}

void check_for_gpu() {
  int major = 0;
  const cudaError_t status = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  if (status != cudaSuccess) throw Error("CUDA is not available: {}", cudaGetErrorString(status));
  if (major < 8) throw Error("CUDA is not available: the GPU's compute capability is below 8.0");
}

void warm_up() { check(cudaSetDevice(0)); }

}  // namespace
}  // namespace drbc::cuda

DRBC_MODULE(drbc::CudaEngine, cuda_engine){drbc::cuda::check_for_gpu, drbc::cuda::warm_up,
                                           drbc::cuda::add_dependencies, drbc::cuda::add_moments};
