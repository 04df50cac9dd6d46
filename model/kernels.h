#pragma once

#include <cstddef>
#include <span>

#include "graph/buffer.h"
#include "model/aggregation.h"
#include "model/layout.h"

// The network's tuned CPU kernels. Each picks its vector target at run time, runs on the calling
// thread, and gives a row the same bits whichever rows come with it.

namespace drbc::kernels {

/// A read-only view of row-major numbers.
struct Rows {
  const float* data;
  std::size_t count;
  std::size_t width;

  [[nodiscard]] std::size_t size() const { return count * width; }
};

/// A linear layer, rearranged so that `linear` reads it in order.
struct PackedLinear {
  PackedLinear(const Linear& layer, std::span<const float> parameters);

  /// Outputs are stored in panels of this many, and padded to whole pairs of panels.
  static constexpr std::size_t kPanel = 16;

  std::size_t inputs;
  std::size_t outputs;
  Buffer<float> weights;
  Buffer<float> biases;
};

void linear(Rows input, const PackedLinear& layer, float* output);

/// Rows [begin, end) of the product of `matrix` and `table`.
void aggregate(const AggregationView& matrix, Rows table, Node begin, Node end, float* output);

/// A GRU cell's inputs: the two linear maps, each with three gates a row, and the old state.
struct GruInputs {
  const float* from_message;
  const float* from_state;
  Rows state;
};

struct GruGradients {
  float* from_message;
  float* from_state;
  float* state;
};

void gru(const GruInputs& inputs, float* output);
void gru_backward(const GruInputs& inputs, const float* output_gradient,
                  const GruGradients& gradients);

/// A row shorter than this is divided by it instead of by its length.
inline constexpr float kShortestRow = 1e-12F;

/// Scales each row to unit length.
void normalize(Rows input, float* output);
void normalize_backward(Rows input, const float* output_gradient, float* gradient);

/// `max(left_scale * left, right)` and `left_scale * left + right`, element by element.
void maximum(float left_scale, Rows left, const float* right, float* output);
void add(float left_scale, Rows left, const float* right, float* output);

/// Replaces positive numbers with `scale` times their logarithms.
void logarithm(std::span<float> values, float scale);

}  // namespace drbc::kernels
