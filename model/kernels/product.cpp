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

/// `output = start + left * right`. The rows of `start` must be contiguous.
struct Product {
  Strided left;
  const Panels& right;
  Strided start;
  float* output;
};

/// Does a strip of `kVectors` vectors from `columns`, in as many blocks of `kRows` rows as there
/// are, and moves `product` past them. A block's sums stay in registers.
template <std::size_t kRows, std::size_t kVectors, class FirstColumns>
HWY_INLINE void multiply_blocks(Product& product, FirstColumns columns) {
  auto& [left, right, start, output] = product;
  const std::size_t width = right.width();
  std::array<const float*, kVectors> panels;
  for (std::size_t at = 0; at < kVectors; ++at)
    panels[at] = right.column(columns.first + at * kLanes);
  for (; left.rows >= kRows; left.rows -= kRows, left.data += kRows * left.row_stride) {
    std::array<std::array<Vector, kVectors>, kRows> sums;
    HWY_UNROLL(8)
    for (std::size_t row = 0; row < kRows; ++row, start.data += start.row_stride) {
      for (std::size_t at = 0; at < kVectors; ++at)
        sums[row][at] = columns.load(start.data + at * kLanes);
    }
    HWY_UNROLL(2)
    for (std::size_t inner = 0; inner < left.columns; ++inner) {
      std::array<Vector, kVectors> factors;
      for (std::size_t at = 0; at < kVectors; ++at)
        factors[at] = hn::LoadU(kTag, panels[at] + inner * Panels::kColumns);
      HWY_UNROLL(8)
      for (std::size_t row = 0; row < kRows; ++row) {
        const Vector value = hn::Set(kTag, left.row(row)[inner * left.column_stride]);
        for (std::size_t at = 0; at < kVectors; ++at)
          sums[row][at] = hn::MulAdd(value, factors[at], sums[row][at]);
      }
    }
    HWY_UNROLL(8)
    for (std::size_t row = 0; row < kRows; ++row, output += width) {
      for (std::size_t at = 0; at < kVectors; ++at)
        columns.store(sums[row][at], output + at * kLanes);
    }
  }
}

template <std::size_t kRows, std::size_t kVectors, class FirstColumns>
HWY_INLINE void multiply_strip(Product product, FirstColumns columns) {
  multiply_blocks<kRows, kVectors>(product, columns);
  multiply_blocks<2, kVectors>(product, columns);
  multiply_blocks<1, kVectors>(product, columns);
}

void multiply(Strided left, const Panels& right, Strided start, float* output) {
  std::size_t column = 0;
  for (; column + 2 * kLanes <= right.width(); column += 2 * kLanes) {
    // Six rows by two vectors of sums fill the sixteen registers of AVX2.
    multiply_strip<6, 2>({left, right, start, output}, Columns<false>{column, kLanes});
  }
  for_each_vector(column, right.width(), [&](auto columns) HWY_ATTR {
    multiply_strip<8, 1>({left, right, start, output}, columns);
  });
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
  values_.resize(hwy::RoundUpTo(width_, kColumns) * depth_);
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
