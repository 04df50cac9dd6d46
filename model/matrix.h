#pragma once

#include <cstddef>
#include <span>

#include "graph/buffer.h"

namespace drbc {

/// Row-major numbers, usually a row for each node. New ones are uninitialised.
struct Matrix {
  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), values(row_count * column_count) {}

  [[nodiscard]] std::span<float> row(std::size_t index) {
    return {values.data() + index * columns, columns};
  }
  [[nodiscard]] std::span<const float> row(std::size_t index) const {
    return {values.data() + index * columns, columns};
  }

  std::size_t rows = 0;
  std::size_t columns = 0;
  Buffer<float> values;
};

}  // namespace drbc
