#include "model/kernels.h"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace drbc::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, PackedLinear::kPanel> kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
using Vector = hn::Vec<decltype(kTag)>;

/// One vector's worth of columns, at the same place in any row. Only a row's last can be partial.
template <bool kPartial>
struct Columns {
  std::size_t first;
  std::size_t count;

  HWY_INLINE Vector load(const float* row) const {
    return kPartial ? hn::LoadN(kTag, row + first, count) : hn::LoadU(kTag, row + first);
  }
  HWY_INLINE void store(Vector values, float* row) const {
    kPartial ? hn::StoreN(values, kTag, row + first, count) : hn::StoreU(values, kTag, row + first);
  }
};

template <class Body>
HWY_INLINE void for_each_vector(std::size_t begin, std::size_t end, const Body& body) {
  for (; begin + kLanes <= end; begin += kLanes) body(Columns<false>{begin, kLanes});
  if (begin < end) body(Columns<true>{begin, end - begin});
}

void linear(Rows input, const PackedLinear& layer, float* output) {
  // Six rows by two vectors of sums fill the sixteen registers of AVX2.
  constexpr std::size_t kRows = 6;
  constexpr std::size_t kPanel = PackedLinear::kPanel;
  const auto weights_of = [&](std::size_t column) {
    return &layer.weights[column / kPanel * kPanel * layer.inputs + column % kPanel];
  };
  for (std::size_t column = 0; column < layer.outputs; column += 2 * kLanes) {
    const float* const left_weights = weights_of(column);
    const float* const right_weights = weights_of(column + kLanes);
    for (std::size_t first = 0; first < input.count; first += kRows) {
      std::array<const float*, kRows> rows;
      std::array<Vector, kRows> left;
      std::array<Vector, kRows> right;
      for (std::size_t at = 0; at < kRows; ++at) {
        rows[at] = input.data + std::min(first + at, input.count - 1) * input.width;
        left[at] = hn::LoadU(kTag, &layer.biases[column]);
        right[at] = hn::LoadU(kTag, &layer.biases[column + kLanes]);
      }
      for (std::size_t inner = 0; inner < input.width; ++inner) {
        const Vector left_weight = hn::LoadU(kTag, left_weights + inner * kPanel);
        const Vector right_weight = hn::LoadU(kTag, right_weights + inner * kPanel);
        HWY_UNROLL(6)
        for (std::size_t at = 0; at < kRows; ++at) {
          const Vector value = hn::Set(kTag, rows[at][inner]);
          left[at] = hn::MulAdd(value, left_weight, left[at]);
          right[at] = hn::MulAdd(value, right_weight, right[at]);
        }
      }
      const std::size_t wanted = layer.outputs - column;
      HWY_UNROLL(6)
      for (std::size_t at = 0; at < kRows; ++at) {
        float* const row = output + std::min(first + at, input.count - 1) * layer.outputs + column;
        if (wanted >= 2 * kLanes) {
          hn::StoreU(left[at], kTag, row);
          hn::StoreU(right[at], kTag, row + kLanes);
        } else {
          HWY_ALIGN float both[2 * kLanes];
          hn::Store(left[at], kTag, both);
          hn::Store(right[at], kTag, both + kLanes);
          std::copy_n(both, wanted, row);
        }
      }
    }
  }
}

/// Sums `kVectors` neighbouring vectors of columns over a node's neighbours, in registers.
template <std::size_t kVectors, class FirstColumns>
HWY_INLINE void aggregate_columns(const AggregationView& matrix, Rows table, Node node,
                                  Arc last_arc, FirstColumns columns, float* output) {
  constexpr Arc kLookahead = 20;
  std::array<Vector, kVectors> sums;
  for (Vector& sum : sums) sum = hn::Zero(kTag);
  const auto gather = [&](Node source) HWY_ATTR {
    const Vector scale = hn::Set(kTag, matrix.column_scales[source]);
    for (std::size_t at = 0; at < kVectors; ++at) {
      sums[at] = hn::MulAdd(scale, columns.load(table.data + source * table.width + at * kLanes),
                            sums[at]);
    }
  };
  if (matrix.self_loops) gather(node);
  for (Arc arc = matrix.offsets[node]; arc < matrix.offsets[node + 1]; ++arc) {
    const Node coming = matrix.targets[std::min(arc + kLookahead, last_arc)];
    for (std::size_t column = 0; column < kVectors * kLanes; column += 16) {
      __builtin_prefetch(table.data + coming * table.width + columns.first + column);
    }
    gather(matrix.targets[arc]);
  }
  const Vector scale = hn::Set(kTag, matrix.row_scales[node]);
  for (std::size_t at = 0; at < kVectors; ++at) {
    columns.store(hn::Mul(sums[at], scale), output + at * kLanes);
  }
}

void aggregate(const AggregationView& matrix, Rows table, Node begin, Node end, float* output) {
  constexpr std::size_t kVectors = std::min<std::size_t>(32 / kLanes, 8);
  const Arc last_arc = matrix.offsets[table.count] - 1;
  for (Node node = begin; node < end; ++node, output += table.width) {
    std::size_t column = 0;
    for (; column + kVectors * kLanes <= table.width; column += kVectors * kLanes) {
      aggregate_columns<kVectors>(matrix, table, node, last_arc, Columns<false>{column, kLanes},
                                  output);
    }
    for_each_vector(column, table.width, [&](auto columns) HWY_ATTR {
      aggregate_columns<1>(matrix, table, node, last_arc, columns, output);
    });
  }
}

HWY_INLINE Vector sigmoid(Vector x) {
  // Past this the result is 0 or 1 anyway, and the exponential stays a normal number.
  const Vector limit = hn::Set(kTag, 30);
  const Vector one = hn::Set(kTag, 1);
  return hn::Div(one, hn::Add(one, hn::FastExp</*kHandleSubnormals=*/false>(
                                       kTag, hn::Clamp(hn::Neg(x), hn::Neg(limit), limit))));
}

struct Gates {
  Vector reset, update, candidate, candidate_from_state, state;
};

template <class SomeColumns>
HWY_INLINE Gates open_gates(const GruInputs& inputs, std::size_t row, SomeColumns columns) {
  const std::size_t width = inputs.state.width;
  const float* const message = inputs.from_message + 3 * row * width;
  const float* const state = inputs.from_state + 3 * row * width;
  Gates gates;
  gates.reset = sigmoid(hn::Add(columns.load(message), columns.load(state)));
  gates.update = sigmoid(hn::Add(columns.load(message + width), columns.load(state + width)));
  gates.candidate_from_state = columns.load(state + 2 * width);
  const Vector sum =
      hn::MulAdd(gates.reset, gates.candidate_from_state, columns.load(message + 2 * width));
  // tanh(x) = 2 sigmoid(2x) - 1
  gates.candidate = hn::MulSub(hn::Set(kTag, 2), sigmoid(hn::Add(sum, sum)), hn::Set(kTag, 1));
  gates.state = columns.load(inputs.state.data + row * width);
  return gates;
}

void gru(const GruInputs& inputs, float* output) {
  const std::size_t width = inputs.state.width;
  for (std::size_t row = 0; row < inputs.state.count; ++row) {
    for_each_vector(0, width, [&](auto columns) HWY_ATTR {
      const Gates gates = open_gates(inputs, row, columns);
      columns.store(
          hn::MulAdd(gates.update, hn::Sub(gates.state, gates.candidate), gates.candidate),
          output + row * width);
    });
  }
}

void gru_backward(const GruInputs& inputs, const float* output_gradient,
                  const GruGradients& gradients) {
  const std::size_t width = inputs.state.width;
  const Vector one = hn::Set(kTag, 1);
  for (std::size_t row = 0; row < inputs.state.count; ++row) {
    float* const to_message = gradients.from_message + 3 * row * width;
    float* const to_state = gradients.from_state + 3 * row * width;
    for_each_vector(0, width, [&](auto columns) HWY_ATTR {
      const Gates gates = open_gates(inputs, row, columns);
      const Vector incoming = columns.load(output_gradient + row * width);
      const Vector kept = hn::Mul(incoming, gates.update);
      const Vector candidate =
          hn::Mul(hn::Sub(incoming, kept), hn::NegMulAdd(gates.candidate, gates.candidate, one));
      const Vector passed = hn::Mul(candidate, gates.reset);
      const Vector reset =
          hn::Mul(hn::Mul(passed, gates.candidate_from_state), hn::Sub(one, gates.reset));
      const Vector update =
          hn::Mul(hn::Mul(kept, hn::Sub(gates.state, gates.candidate)), hn::Sub(one, gates.update));
      for (float* const target : {to_message, to_state}) {
        columns.store(reset, target);
        columns.store(update, target + width);
      }
      columns.store(candidate, to_message + 2 * width);
      columns.store(passed, to_state + 2 * width);
      columns.store(kept, gradients.state + row * width);
    });
  }
}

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

void add(float left_scale, Rows left, const float* right, float* output) {
  for_each_vector(0, left.size(), [&](auto columns) HWY_ATTR {
    columns.store(
        hn::MulAdd(hn::Set(kTag, left_scale), columns.load(left.data), columns.load(right)),
        output);
  });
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

PackedLinear::PackedLinear(const Linear& layer, std::span<const float> parameters)
    : inputs(layer.inputs), outputs(layer.outputs) {
  const std::size_t padded = (outputs + 2 * kPanel - 1) / (2 * kPanel) * (2 * kPanel);
  weights.assign(padded * inputs, 0);
  biases.assign(padded, 0);
  for (std::size_t output = 0; output < outputs; ++output) {
    biases[output] = parameters[layer.bias_offset() + output];
    for (std::size_t input = 0; input < inputs; ++input) {
      weights[(output / kPanel * inputs + input) * kPanel + output % kPanel] =
          parameters[layer.offset + output * inputs + input];
    }
  }
}

void linear(Rows input, const PackedLinear& layer, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(linear)(input, layer, output);
}

void aggregate(const AggregationView& matrix, Rows table, Node begin, Node end, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(aggregate)(matrix, table, begin, end, output);
}

void gru(const GruInputs& inputs, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(gru)(inputs, output);
}

void gru_backward(const GruInputs& inputs, const float* output_gradient,
                  const GruGradients& gradients) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(gru_backward)(inputs, output_gradient, gradients);
}

void normalize(Rows input, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(normalize)(input, output);
}

void normalize_backward(Rows input, const float* output_gradient, float* gradient) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(normalize_backward)(input, output_gradient, gradient);
}

void maximum(float left_scale, Rows left, const float* right, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(maximum)(left_scale, left, right, output);
}

void add(float left_scale, Rows left, const float* right, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(add)(left_scale, left, right, output);
}

void logarithm(std::span<float> values, float scale) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(logarithm)(values, scale);
}

}  // namespace drbc::kernels
#endif
