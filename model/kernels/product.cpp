#include <algorithm>
#include <array>

#include "model/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "model/kernels/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::kernels::HWY_NAMESPACE {
namespace {

/// A strip of a product, two vectors wide, and the rows of it that are still to do.
template <bool kPartial>
struct Strip {
  Strided left;
  Strided start;
  float* output;
  std::size_t width;
  Columns<kPartial> low, high;
  const float* low_factors;
  const float* high_factors;

  template <std::size_t kRows>
  HWY_INLINE void multiply_blocks() {
    for (; left.rows >= kRows; left.rows -= kRows, left.data += kRows * left.row_stride) {
      std::array<Vector, kRows> low_sums;
      std::array<Vector, kRows> high_sums;
      HWY_UNROLL(6)
      for (std::size_t row = 0; row < kRows; ++row, start.data += start.row_stride) {
        low_sums[row] = low.load(start.data);
        high_sums[row] = high.load(start.data);
      }
      HWY_UNROLL(2)
      for (std::size_t inner = 0; inner < left.columns; ++inner) {
        const Vector low_factor = hn::LoadU(kTag, low_factors + inner * Panels::kColumns);
        const Vector high_factor = hn::LoadU(kTag, high_factors + inner * Panels::kColumns);
        HWY_UNROLL(6)
        for (std::size_t row = 0; row < kRows; ++row) {
          const Vector value = hn::Set(kTag, left.row(row)[inner * left.column_stride]);
          low_sums[row] = hn::MulAdd(value, low_factor, low_sums[row]);
          high_sums[row] = hn::MulAdd(value, high_factor, high_sums[row]);
        }
      }
      HWY_UNROLL(6)
      for (std::size_t row = 0; row < kRows; ++row, output += width) {
        low.store(low_sums[row], output);
        high.store(high_sums[row], output);
      }
    }
  }

  HWY_INLINE void multiply() {
    // Six rows by two vectors of sums fill the sixteen registers of AVX2.
    multiply_blocks<6>();
    multiply_blocks<2>();
    multiply_blocks<1>();
  }
};

/// `output = start + left * right`. The rows of `start` must be contiguous.
void multiply(Strided left, const Panels& right, Strided start, float* output) {
  const std::size_t width = right.width();
  for (std::size_t column = 0; column < width; column += 2 * kLanes) {
    const float* const low_factors = right.column(column);
    const float* const high_factors = right.column(column + kLanes);
    const std::size_t middle = column + kLanes;
    if (middle + kLanes <= width) {
      Strip<false>{left,        start,       output, width, {column, kLanes}, {middle, kLanes},
                   low_factors, high_factors}
          .multiply();
    } else {
      const std::size_t high = std::min(middle, width);
      Strip<true>{
          left,        start,       output, width, {column, high - column}, {high, width - high},
          low_factors, high_factors}
          .multiply();
    }
  }
}

}  // namespace
}  // namespace drbc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drbc::kernels {

HWY_EXPORT(multiply);

void Panels::assign(Strided matrix) {
  depth_ = matrix.rows;
  width_ = matrix.columns;
  // `multiply` reads whole pairs of vectors.
  values_.resize(hwy::RoundUpTo(width_, 2 * kColumns) * depth_);
  float* out = values_.data();
  for (std::size_t first = 0; out != values_.data() + values_.size(); first += kColumns) {
    for (std::size_t row = 0; row < depth_; ++row, out += kColumns) {
      if (matrix.column_stride == 1 && first + kColumns <= width_) {
        hwy::CopyBytes<kColumns * sizeof(float)>(matrix.row(row) + first, out);
        continue;
      }
      for (std::size_t at = 0; at < kColumns; ++at) {
        out[at] = first + at < width_ ? matrix.row(row)[(first + at) * matrix.column_stride] : 0;
      }
    }
  }
}

PackedLinear::PackedLinear(const Linear& layer, std::span<const float> parameters)
    : weights(Strided(Rows{&parameters[layer.offset], layer.outputs, layer.inputs}).transposed()),
      biases(parameters.data() + layer.bias_offset(), parameters.data() + layer.end()) {}

void linear(Rows input, const PackedLinear& layer, float* output) {
  Strided biases(Rows{layer.biases.data(), input.count, layer.biases.size()});
  biases.row_stride = 0;
  HWY_DYNAMIC_DISPATCH(multiply)(input, layer.weights, biases, output);
}

void add_product(Strided left, const Panels& right, float* sums) {
  HWY_DYNAMIC_DISPATCH(multiply)(left, right, Rows{sums, left.rows, right.width()}, sums);
}

}  // namespace drbc::kernels
#endif
