#include <algorithm>
#include <cmath>

#include "model/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include "model/kernels/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::kernels::HWY_NAMESPACE {
namespace {

HWY_INLINE float dot(const float* left, const float* right, std::size_t width) {
  Vector sum = hn::Zero(kTag);
  for_each_vector(0, width, [&](auto columns) HWY_ATTR {
    sum = hn::MulAdd(columns.load(left), columns.load(right), sum);
  });
  return hn::ReduceSum(kTag, sum);
}

HWY_INLINE float inverse_length(const float* row, std::size_t width) {
  return 1 / std::max(std::sqrt(dot(row, row, width)), kShortestRow);
}

void normalize(Rows input, float* output) {
  for (std::size_t at = 0; at < input.size(); at += input.width) {
    const Vector scale = hn::Set(kTag, inverse_length(input.data + at, input.width));
    for_each_vector(at, at + input.width, [&](auto columns) HWY_ATTR {
      columns.store(hn::Mul(columns.load(input.data), scale), output);
    });
  }
}

void normalize_backward(Rows input, const float* output_gradient, float* gradient) {
  for (std::size_t at = 0; at < input.size(); at += input.width) {
    const float scale = inverse_length(input.data + at, input.width);
    const float along = dot(input.data + at, output_gradient + at, input.width) * scale * scale;
    for_each_vector(at, at + input.width, [&](auto columns) HWY_ATTR {
      const Vector across = hn::NegMulAdd(columns.load(input.data), hn::Set(kTag, along),
                                          columns.load(output_gradient));
      columns.store(hn::Mul(across, hn::Set(kTag, scale)), gradient);
    });
  }
}

void maximum(float left_scale, Rows left, const float* right, float* output) {
  for_each_vector(0, left.size(), [&](auto columns) HWY_ATTR {
    const Vector scaled = hn::Mul(hn::Set(kTag, left_scale), columns.load(left.data));
    columns.store(hn::Max(scaled, columns.load(right)), output);
  });
}

void maximum_backward(Rows left, const float* right, const float* output_gradient,
                      float* left_gradient, float* right_gradient) {
  for_each_vector(0, left.size(), [&](auto columns) HWY_ATTR {
    const auto right_wins = hn::Lt(columns.load(left.data), columns.load(right));
    const Vector incoming = columns.load(output_gradient);
    columns.store(hn::IfThenZeroElse(right_wins, incoming), left_gradient);
    columns.store(hn::IfThenElseZero(right_wins, incoming), right_gradient);
  });
}

void add(float left_scale, Rows left, const float* right, float* output) {
  for_each_vector(0, left.size(), [&](auto columns) HWY_ATTR {
    columns.store(
        hn::MulAdd(hn::Set(kTag, left_scale), columns.load(left.data), columns.load(right)),
        output);
  });
}

void add_rows(Rows rows, float* sums) {
  for (std::size_t at = 0; at < rows.size(); at += rows.width) {
    add(1, {rows.data + at, 1, rows.width}, sums, sums);
  }
}

void logarithm(std::span<float> values, float scale) {
  for_each_vector(0, values.size(), [&](auto columns) HWY_ATTR {
    const Vector logarithms = hn::Log(kTag, columns.load(values.data()));
    columns.store(hn::Mul(logarithms, hn::Set(kTag, scale)), values.data());
  });
}

}  // namespace
}  // namespace drbc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drbc::kernels {

void normalize(Rows input, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(normalize)(input, output);
}

void normalize_backward(Rows input, const float* output_gradient, float* gradient) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(normalize_backward)(input, output_gradient, gradient);
}

void maximum(float left_scale, Rows left, const float* right, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(maximum)(left_scale, left, right, output);
}

void maximum_backward(Rows left, const float* right, const float* output_gradient,
                      float* left_gradient, float* right_gradient) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(maximum_backward)(left, right, output_gradient, left_gradient,
                                                      right_gradient);
}

void add(float left_scale, Rows left, const float* right, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(add)(left_scale, left, right, output);
}

void add_rows(Rows rows, float* sums) { HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(add_rows)(rows, sums); }

void logarithm(std::span<float> values, float scale) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(logarithm)(values, scale);
}

}  // namespace drbc::kernels
#endif
