#pragma once

#include <cstdint>

#include "model/cuda/row_kernels.cuh"

// Linear layers on the tensor cores. These keep only 11 bits of a factor, so each number is split
// into a high and a low part, and three products give nearly the precision of floats.

namespace drbc::cuda {

/// Rows times a layer's weights, which its biases follow.
struct Product {
  Rows input;
  const float* weights;
  unsigned outputs;

  __device__ float bias(unsigned output) const { return weights[outputs * input.width + output]; }
};

/// A warp's 32 rows and 16 columns of a product, as four tiles of the `mma` instruction.
struct Patch {
  static constexpr unsigned kRows = 32;
  static constexpr unsigned kColumns = 16;
  static constexpr unsigned kCells = kRows * kColumns / kWarp;

  /// Where a thread's cell lies in the patch.
  static __device__ unsigned row(unsigned cell) {
    return cell / 8 * 16 + cell / 2 % 2 * 8 + lane() / 4;
  }
  static __device__ unsigned column(unsigned cell) {
    return cell / 4 % 2 * 8 + lane() % 4 * 2 + cell % 2;
  }

  float cells[kCells] = {};
};

/// A thread's four of 16 numbers of a row. `mma` expects other columns of it, but the order of a
/// sum's terms is free so long as both factors agree.
struct Factors {
  Factors() = default;
  __device__ Factors(const float* row, unsigned first, unsigned width, bool aligned) {
    const unsigned at = first + lane() % 4 * 4;
    const auto load = [&](unsigned ahead) { return at + ahead < width ? row[at + ahead] : 0; };
    const float4 four = aligned ? __ldg(reinterpret_cast<const float4*>(row + at))
                                : float4{load(0), load(1), load(2), load(3)};
    const float values[] = {four.x, four.y, four.z, four.w};
    for (unsigned index = 0; index < 4; ++index) {
      high[index] = __float_as_uint(values[index]) & 0xFFFFE000;
      low[index] = __float_as_uint(values[index] - __uint_as_float(high[index]));
    }
  }

  unsigned high[4];
  unsigned low[4];
};

inline __device__ void mma(float* sums, const unsigned* upper, const unsigned* lower,
                           const unsigned* weights) {
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
      "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(upper[0]), "r"(lower[0]), "r"(upper[1]), "r"(lower[1]), "r"(weights[0]),
        "r"(weights[1]));
}

/// A warp's place in a result. A block's warps share their columns, and so their weights.
struct Corner {
  __device__ explicit Corner(unsigned column_groups)
      : row((blockIdx.x / column_groups * kWarpsPerBlock + threadIdx.x / kWarp) * Patch::kRows),
        column(blockIdx.x % column_groups * Patch::kColumns) {}

  static std::size_t threads(std::size_t rows, std::size_t column_groups) {
    return divide_up(rows, kWarpsPerBlock * Patch::kRows) * column_groups * kBlock;
  }

  std::size_t row;
  unsigned column;
};

/// Adds to patches that lie `stride` columns apart. Cells past the product's edge get junk.
template <unsigned kPatches>
__device__ void multiply_add(const Product& product, Corner corner, unsigned stride,
                             Patch (&patches)[kPatches]) {
  const auto& [input, weights, outputs] = product;
  const unsigned width = input.width;
  const bool aligned = width % 16 == 0 && reinterpret_cast<std::uintptr_t>(weights) % 16 == 0;
  for (unsigned first = 0; first < width; first += 16) {
    Factors rows[4];
#pragma unroll
    for (unsigned part = 0; part < 4; ++part) {
      const std::size_t row = min(corner.row + part * 8 + lane() / 4, input.count - 1);
      rows[part] = Factors(input.data + row * width, first, width, aligned);
    }
#pragma unroll
    for (unsigned part = 0; part < 2 * kPatches; ++part) {
      const unsigned output = corner.column + part / 2 * stride + part % 2 * 8 + lane() / 4;
      const Factors column(weights + min(output, outputs - 1) * width, first, width, aligned);
#pragma unroll
      for (unsigned step = 0; step < 4; ++step) {
        const Factors& upper = rows[step % 2 * 2];
        const Factors& lower = rows[step % 2 * 2 + 1];
        float* const sums = patches[part / 2].cells + step % 2 * 8 + part % 2 * 4;
        const unsigned at = step / 2 * 2;
        mma(sums, upper.low + at, lower.low + at, column.high + at);
        mma(sums, upper.high + at, lower.high + at, column.low + at);
        mma(sums, upper.high + at, lower.high + at, column.high + at);
      }
    }
  }
}

/// Calls `body(cell, row, column)` for the thread's cells that lie inside a result.
template <class Body>
__device__ void for_each_cell(Corner corner, std::size_t rows, unsigned columns, const Body& body) {
#pragma unroll
  for (unsigned cell = 0; cell < Patch::kCells; ++cell) {
    const std::size_t row = corner.row + Patch::row(cell);
    const unsigned column = corner.column + Patch::column(cell);
    if (row < rows && column < columns) body(cell, row, column);
  }
}

static __global__ void linear_kernel(Product product, float* output) {
  const Corner corner(divide_up(product.outputs, Patch::kColumns));
  Patch patch[1];
  multiply_add(product, corner, 0, patch);
  for_each_cell(corner, product.input.count, product.outputs,
                [&](unsigned cell, std::size_t row, unsigned column) {
                  output[row * product.outputs + column] =
                      patch[0].cells[cell] + product.bias(column);
                });
}

/// A GRU with both of its products, so that the gates never leave the registers.
static __global__ void __launch_bounds__(kBlock, 2)
    fused_gru_kernel(Product message, Product own, Rows state, float* output) {
  const unsigned width = state.width;
  const Corner corner(divide_up(width, Patch::kColumns));
  Patch gates[3];
  multiply_add(message, corner, width, gates);
  const Patch from_message = gates[2];
  gates[2] = {};
  multiply_add(own, corner, width, gates);
  for_each_cell(corner, state.count, width, [&](unsigned cell, std::size_t row, unsigned column) {
    const auto both = [&](unsigned gate) {
      const unsigned at = gate * width + column;
      return gates[gate].cells[cell] + message.bias(at) + own.bias(at);
    };
    const Gates opened(both(0), both(1),
                       from_message.cells[cell] + message.bias(2 * width + column),
                       gates[2].cells[cell] + own.bias(2 * width + column));
    output[row * width + column] = opened.next(state.data[row * width + column]);
  });
}

inline void linear(const Product& product, float* output) {
  const std::size_t groups = divide_up(product.outputs, Patch::kColumns);
  launch(linear_kernel, Corner::threads(product.input.count, groups), kBlock, product, output);
}

inline void fused_gru(const Product& message, const Product& own, Rows state, float* output) {
  const std::size_t groups = divide_up(state.width, Patch::kColumns);
  launch(fused_gru_kernel, Corner::threads(state.count, groups), kBlock, message, own, state,
         output);
}

}  // namespace drbc::cuda
