#pragma once

#include "centrality/cuda/runtime.cuh"
#include "model/kernels.h"

// The kernels of `model/kernels.h` on the GPU, but for the matrix products.

namespace drbc::cuda {

using kernels::GruGradients;
using kernels::GruInputs;
using kernels::Rows;

inline constexpr unsigned kBlock = 256;
inline constexpr unsigned kWarpsPerBlock = kBlock / kWarp;

template <class Body>
__global__ void for_each_kernel(std::size_t count, Body body) {
  if (thread_index() < count) body(thread_index());
}

/// Calls `body(index)` on a thread for each index in [0, count).
template <class Body>
void for_each(std::size_t count, const Body& body) {
  launch(for_each_kernel<Body>, count, kBlock, count, body);
}

/// Calls `body(start)` on a warp for each row, with the index of the row's first number.
template <class Body>
void for_each_row(Rows rows, const Body& body) {
  for_each(rows.count * kWarp,
           [=] __device__(std::size_t thread) { body(thread / kWarp * rows.width); });
}

/// Each thread holds `kColumns` columns of a sum, a warp apart.
template <unsigned kColumns>
struct RowSum {
  float of[kColumns] = {};

  __device__ void add_row(Rows table, std::size_t column, Node node, float scale) {
    const float* const row = table.data + node * table.width + column;
#pragma unroll
    for (unsigned at = 0; at < kColumns; ++at) of[at] += scale * __ldg(row + at * kWarp);
  }

  /// Adds 32 arcs from `first`, then 32 from `first + stride`, and so on.
  __device__ void add_arcs(const AggregationView& matrix, Rows table, std::size_t column,
                           std::size_t first, Arc end, Arc stride) {
    for (; first < end; first += stride) {
      const Arc count = min(kWarp, static_cast<Arc>(end - first));
      const Node held = matrix.targets[first + min(lane(), count - 1)];
      const float scale = lane() < count ? matrix.column_scales[held] : 0;
      for (Arc at = 0; at < count; at += 4) {
#pragma unroll
        for (Arc ahead = 0; ahead < 4; ++ahead) {
          add_row(table, column, __shfl_sync(kWholeWarp, held, at + ahead),
                  __shfl_sync(kWholeWarp, scale, at + ahead));
        }
      }
    }
  }
};

/// A warp takes a row, and the whole block shares a hub's. Hubs tend to have close numbers, so a
/// block's rows lie far apart. Covers `kColumns` warps of columns from `first_column`.
template <unsigned kColumns>
__global__ void aggregate_kernel(AggregationView matrix, Rows table, Node begin, Node end,
                                 std::size_t first_column, float* output) {
  constexpr Arc kLongestForWarp = 2 * kWarp;
  __shared__ bool is_hub[kWarpsPerBlock];
  __shared__ float parts[kWarpsPerBlock][kColumns][kWarp];
  const unsigned own = threadIdx.x / kWarp;
  const auto node_of = [&](unsigned warp) { return begin + warp * gridDim.x + blockIdx.x; };
  const Node node = node_of(own);
  const std::size_t column = min(first_column + lane(), table.width - 1);
  const Arc first = node < end ? matrix.offsets[node] : 0;
  const Arc last = node < end ? matrix.offsets[node + 1] : 0;
  const bool shared = last - first > kLongestForWarp;

  RowSum<kColumns> sum;
  if (lane() == 0) is_hub[own] = shared;
  if (__syncthreads_or(shared)) {
    for (unsigned warp = 0; warp < kWarpsPerBlock; ++warp) {
      if (!is_hub[warp]) continue;
      const Arc* const arcs = matrix.offsets + node_of(warp);
      RowSum<kColumns> part;
      part.add_arcs(matrix, table, column, arcs[0] + own * kWarp, arcs[1], kBlock);
      for (unsigned at = 0; at < kColumns; ++at) parts[own][at][lane()] = part.of[at];
      __syncthreads();
      for (unsigned other = 0; warp == own && other < kWarpsPerBlock; ++other) {
        for (unsigned at = 0; at < kColumns; ++at) sum.of[at] += parts[other][at][lane()];
      }
      __syncthreads();
    }
  }
  if (node >= end) return;
  if (!shared) sum.add_arcs(matrix, table, column, first, last, kWarp);
  if (matrix.self_loops) sum.add_row(table, column, node, matrix.column_scales[node]);
  for (unsigned at = 0; at < kColumns; ++at) {
    output[(node - begin) * table.width + column + at * kWarp] =
        matrix.row_scales[node] * sum.of[at];
  }
}

inline void aggregate(const AggregationView& matrix, Rows table, Node begin, Node end,
                      float* output) {
  for (std::size_t column = 0; column < table.width;) {
    const bool wide = table.width - column >= 4 * kWarp;
    launch(wide ? aggregate_kernel<4> : aggregate_kernel<1>, std::size_t{end - begin} * kWarp,
           kBlock, matrix, table, begin, end, column, output);
    column += wide ? 4 * kWarp : kWarp;
  }
}

/// One unit of a GRU, from the sums for its three gates.
struct Gates {
  __device__ Gates(float reset_sum, float update_sum, float from_message, float from_state)
      : reset(sigmoid(reset_sum)),
        update(sigmoid(update_sum)),
        candidate(2 * sigmoid(2 * (from_message + reset * from_state)) - 1),
        candidate_from_state(from_state) {}

  static __device__ float sigmoid(float value) { return __fdividef(1, 1 + __expf(-value)); }
  __device__ float next(float state) const { return candidate + update * (state - candidate); }

  float reset, update, candidate, candidate_from_state;
};

/// Where the reset gate of a number of the state lies. The other two follow a width apart.
inline __device__ std::size_t gate_place(std::size_t at, std::size_t width) {
  return at + at / width * 2 * width;
}

inline __device__ Gates open_gates(const GruInputs& inputs, std::size_t at) {
  const std::size_t width = inputs.state.width;
  const float* const message = inputs.from_message + gate_place(at, width);
  const float* const state = inputs.from_state + gate_place(at, width);
  return {message[0] + state[0], message[width] + state[width], message[2 * width],
          state[2 * width]};
}

inline void gru(const GruInputs& inputs, float* output) {
  for_each(inputs.state.size(), [=] __device__(std::size_t at) {
    output[at] = open_gates(inputs, at).next(inputs.state.data[at]);
  });
}

inline void gru_backward(const GruInputs& inputs, const float* output_gradient,
                         const GruGradients& gradients) {
  for_each(inputs.state.size(), [=] __device__(std::size_t at) {
    const std::size_t width = inputs.state.width;
    const Gates gates = open_gates(inputs, at);
    const float kept = output_gradient[at] * gates.update;
    const float candidate = (output_gradient[at] - kept) * (1 - gates.candidate * gates.candidate);
    const float passed = candidate * gates.reset;
    float* const message = gradients.from_message + gate_place(at, width);
    float* const state = gradients.from_state + gate_place(at, width);
    message[0] = state[0] = passed * gates.candidate_from_state * (1 - gates.reset);
    message[width] = state[width] =
        kept * (inputs.state.data[at] - gates.candidate) * (1 - gates.update);
    message[2 * width] = candidate;
    state[2 * width] = passed;
    gradients.state[at] = kept;
  });
}

inline __device__ float dot(const float* left, const float* right, std::size_t width) {
  float sum = 0;
  for (std::size_t at = lane(); at < width; at += kWarp) sum += left[at] * right[at];
  return warp_sum(sum);
}

inline __device__ float inverse_length(const float* row, std::size_t width) {
  return 1 / fmaxf(sqrtf(dot(row, row, width)), kernels::kShortestRow);
}

inline void normalize(Rows input, float* output) {
  for_each_row(input, [=] __device__(std::size_t start) {
    const float scale = inverse_length(input.data + start, input.width);
    for (std::size_t at = start + lane(); at < start + input.width; at += kWarp) {
      output[at] = input.data[at] * scale;
    }
  });
}

inline void normalize_backward(Rows input, const float* output_gradient, float* gradient) {
  for_each_row(input, [=] __device__(std::size_t start) {
    const float* const row = input.data + start;
    const float scale = inverse_length(row, input.width);
    const float along = dot(row, output_gradient + start, input.width) * scale * scale;
    for (std::size_t at = start + lane(); at < start + input.width; at += kWarp) {
      gradient[at] = (output_gradient[at] - input.data[at] * along) * scale;
    }
  });
}

}  // namespace drbc::cuda
