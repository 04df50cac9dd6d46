#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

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
  /// At most `most` rows from `first`.
  [[nodiscard]] Rows slice(std::size_t first, std::size_t most) const {
    return {data + first * width, std::min(most, count - first), width};
  }
};

/// A read-only view of a matrix in any order.
struct Strided {
  explicit(false) Strided(Rows matrix)
      : data(matrix.data), rows(matrix.count), columns(matrix.width), row_stride(matrix.width) {}

  [[nodiscard]] const float* row(std::size_t index) const { return data + index * row_stride; }
  [[nodiscard]] Strided transposed() const {
    Strided result = *this;
    std::swap(result.rows, result.columns);
    std::swap(result.row_stride, result.column_stride);
    return result;
  }

  const float* data;
  std::size_t rows;
  std::size_t columns;
  std::size_t row_stride;
  std::size_t column_stride = 1;
};

/// The right factor of a product, cut into narrow panels so that the kernel reads it in order.
class Panels {
 public:
  static constexpr std::size_t kColumns = 16;

  Panels() = default;
  explicit Panels(Strided matrix) { assign(matrix); }
  void assign(Strided matrix);

  [[nodiscard]] std::size_t width() const { return width_; }
  /// A column's first number. The others follow `kColumns` apart.
  [[nodiscard]] const float* column(std::size_t index) const {
    return &values_[index / kColumns * kColumns * depth_ + index % kColumns];
  }

 private:
  std::size_t depth_ = 0;
  std::size_t width_ = 0;
  Buffer<float> values_;
};

struct PackedLinear {
  PackedLinear() = default;
  PackedLinear(const Linear& layer, std::span<const float> parameters);

  Panels weights;
  Buffer<float> biases;
};

void linear(Rows input, const PackedLinear& layer, float* output);

/// `sums += left * right`, where `sums` is row-major.
void add_product(Strided left, const Panels& right, float* sums);

/// Adds every row to the one row of `sums`.
void add_rows(Rows rows, float* sums);

/// Rows [begin, end) of the product of `matrix` and `table`.
void aggregate(const AggregationView& matrix, Rows table, Node begin, Node end, float* output);

/// A GRU cell's inputs: the two linear maps, each with three gates a row, and the old state.
struct GruInputs {
  /// `gru` may overwrite this with what `gru_backward` needs.
  float* from_message;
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

/// Hands each gradient to the side that was greater, and to the left in a tie.
void maximum_backward(Rows left, const float* right, const float* output_gradient,
                      float* left_gradient, float* right_gradient);

/// Replaces positive numbers with `scale` times their logarithms.
void logarithm(std::span<float> values, float scale);

}  // namespace drbc::kernels
