#pragma once

#include <cuda_bf16.h>

#include <bit>

#include "model/cuda/row_kernels.cuh"

// Linear layers on the tensor cores. These keep only 8 bits of a factor, so each number is split
// into a high and a low part, and three products give about five decimal digits.

namespace drbc::cuda {

/// The side of the square of weights that a warp takes at once.
inline constexpr unsigned kSide = 16;
inline constexpr unsigned kRowsPerWarp = 32;

/// A thread's four of 16 numbers of a row. `mma` expects other columns of it, but the order of a
/// sum's terms is free so long as both factors agree.
struct alignas(16) Factors {
  unsigned high[2];
  unsigned low[2];
};

inline __device__ Factors split(float4 four) {
  Factors factors;
  for (unsigned half = 0; half < 2; ++half) {
    const float2 pair = half == 0 ? float2{four.x, four.y} : float2{four.z, four.w};
    const __nv_bfloat162_raw high = __float22bfloat162_rn(pair);
    const float2 kept = __bfloat1622float2(high);
    const __nv_bfloat162_raw low = __floats2bfloat162_rn(pair.x - kept.x, pair.y - kept.y);
    factors.high[half] = std::bit_cast<unsigned>(high);
    factors.low[half] = std::bit_cast<unsigned>(low);
  }
  return factors;
}

/// `kEven` promises a width that is a multiple of `kSide`.
template <bool kEven>
__device__ float4 load_four(const float* row, unsigned first, unsigned width) {
  const unsigned at = first + lane() % 4 * 4;
  if (kEven) return __ldg(reinterpret_cast<const float4*>(row + at));
  const auto load = [&](unsigned ahead) { return at + ahead < width ? row[at + ahead] : 0; };
  return {load(0), load(1), load(2), load(3)};
}

/// Rows times a layer that has one or more gates, each of `columns` outputs.
struct Product {
  Rows input;
  unsigned columns;
  const float* biases;
  /// In the order in which warps read them; see `pack`.
  const Factors* weights;
};

constexpr std::size_t packed_size(std::size_t inputs, std::size_t columns, std::size_t gates) {
  return divide_up(columns, kSide) * divide_up(inputs, kSide) * 2 * gates * kWarp;
}

/// Splits a layer's weights ahead of time, in an order of columns that leaves each thread with four
/// neighbouring results.
inline Product pack(Rows input, const float* weights, unsigned columns, unsigned gates,
                    Factors* packed) {
  const unsigned width = input.width;
  for_each(packed_size(width, columns, gates), [=] __device__(unsigned at) {
    const unsigned part = at / kWarp % (2 * gates);
    const unsigned square = at / kWarp / (2 * gates);
    const unsigned squares = divide_up(width, kSide);
    const unsigned column =
        square / squares * kSide + lane() / 8 * 4 + part % 2 * 2 + lane() / 4 % 2;
    const float* const row = weights + (part / 2 * columns + min(column, columns - 1)) * width;
    packed[at] = split(load_four<false>(row, square % squares * kSide, width));
  });
  return {input, columns, weights + gates * columns * width, packed};
}

/// A thread's part of a warp's 32 rows and 16 columns: four rows, eight apart, of four columns.
struct Patch {
  float cells[4][4] = {};
};

/// Where a thread's patch lies. A block's warps share their columns, and so their weights.
struct Corner {
  __device__ explicit Corner(unsigned columns) {
    const unsigned groups = divide_up(columns, kSide);
    row = (blockIdx.x / groups * kWarpsPerBlock + threadIdx.x / kWarp) * kRowsPerWarp + lane() / 4;
    column = blockIdx.x % groups * kSide + lane() % 4 * 4;
  }

  static std::size_t threads(std::size_t rows, std::size_t columns) {
    return divide_up(rows, kWarpsPerBlock * kRowsPerWarp) * divide_up(columns, kSide) * kBlock;
  }

  std::size_t row;
  unsigned column;
};

/// Adds to two cells in each of two rows.
inline __device__ void mma(float* upper_sums, float* lower_sums, const unsigned* upper,
                           const unsigned* lower, const unsigned* weights) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(upper_sums[0]), "+f"(upper_sums[1]), "+f"(lower_sums[0]), "+f"(lower_sums[1])
      : "r"(upper[0]), "r"(lower[0]), "r"(upper[1]), "r"(lower[1]), "r"(weights[0]),
        "r"(weights[1]));
}

/// Adds to a patch of each gate. Cells past the product's edge get junk.
template <bool kEven, unsigned kGates>
__device__ void multiply_add(const Product& product, Corner corner, Patch (&gates)[kGates]) {
  const unsigned width = product.input.width;
  const Factors* weights = product.weights + corner.column / kSide * packed_size(width, 1, kGates);
  const float* rows[4];
  for (unsigned row = 0; row < 4; ++row) {
    rows[row] = product.input.data + min(corner.row + 8 * row, product.input.count - 1) * width;
  }
#pragma unroll 2
  for (unsigned first = 0; first < width; first += kSide) {
    Factors inputs[4];
    for (unsigned row = 0; row < 4; ++row)
      inputs[row] = split(load_four<kEven>(rows[row], first, width));
#pragma unroll
    for (unsigned part = 0; part < 2 * kGates; ++part, weights += kWarp) {
      const Factors weight = weights[lane()];
#pragma unroll
      for (unsigned row = 0; row < 4; row += 2) {
        float* const upper = gates[part / 2].cells[row] + part % 2 * 2;
        float* const lower = gates[part / 2].cells[row + 1] + part % 2 * 2;
        mma(upper, lower, inputs[row].low, inputs[row + 1].low, weight.high);
        mma(upper, lower, inputs[row].high, inputs[row + 1].high, weight.low);
        mma(upper, lower, inputs[row].high, inputs[row + 1].high, weight.high);
      }
    }
  }
#pragma unroll
  for (unsigned at = 0; at < 4 * kGates; ++at) {
    const unsigned column = min(corner.column + at % 4, product.columns - 1);
    const float bias = product.biases[at / 4 * product.columns + column];
    for (unsigned row = 0; row < 4; ++row) gates[at / 4].cells[row][at % 4] += bias;
  }
}

/// Writes `value(row, column, place)` for the patch's cells that lie inside the output.
template <class Value>
__device__ void write_patch(Corner corner, std::size_t rows, unsigned columns, float* output,
                            const Value& value) {
#pragma unroll
  for (unsigned row = 0; row < 4; ++row) {
    if (corner.row + 8 * row >= rows || corner.column >= columns) return;
    const std::size_t place = (corner.row + 8 * row) * columns + corner.column;
    const auto cell = [&](unsigned column) { return value(row, column, place + column); };
    if (columns % 4 == 0) {
      *reinterpret_cast<float4*>(output + place) = {cell(0), cell(1), cell(2), cell(3)};
      continue;
    }
#pragma unroll
    for (unsigned column = 0; column < 4; ++column) {
      if (corner.column + column < columns) output[place + column] = cell(column);
    }
  }
}

template <bool kEven>
__global__ void linear_kernel(Product product, float* output) {
  const Corner corner(product.columns);
  Patch patch[1];
  multiply_add<kEven>(product, corner, patch);
  write_patch(
      corner, product.input.count, product.columns, output,
      [&](unsigned row, unsigned column, std::size_t) { return patch[0].cells[row][column]; });
}

/// A GRU with both of its products, so that the gates never leave the registers.
template <bool kEven>
__global__ void __launch_bounds__(kBlock, 2)
    fused_gru_kernel(Product message, Product own, Rows state, float* output) {
  const Corner corner(state.width);
  Patch gates[3];
  multiply_add<kEven>(message, corner, gates);
  const Patch from_message = gates[2];
  gates[2] = {};
  multiply_add<kEven>(own, corner, gates);
  write_patch(corner, state.count, state.width, output,
              [&](unsigned row, unsigned column, std::size_t place) {
                const Gates opened(gates[0].cells[row][column], gates[1].cells[row][column],
                                   from_message.cells[row][column], gates[2].cells[row][column]);
                return opened.next(__ldg(state.data + place));
              });
}

inline void linear(const Product& product, float* output) {
  launch(product.input.width % kSide == 0 ? linear_kernel<true> : linear_kernel<false>,
         Corner::threads(product.input.count, product.columns), kBlock, product, output);
}

inline void fused_gru(const Product& message, const Product& own, Rows state, float* output) {
  launch(state.width % kSide == 0 ? fused_gru_kernel<true> : fused_gru_kernel<false>,
         Corner::threads(state.count, state.width), kBlock, message, own, state, output);
}

}  // namespace drbc::cuda
