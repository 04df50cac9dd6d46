#pragma once

#include <ATen/core/Tensor.h>

#include <optional>

namespace drbc {

/// The rows of a matrix on the CPU, sorted into kinds of equal rows.
struct RowKinds {
  /// The index of one row of each kind.
  at::Tensor examples;
  at::Tensor of_rows;
};

/// Nothing, unless the kinds are far fewer than the rows.
std::optional<RowKinds> few_kinds(const at::Tensor& matrix);

}  // namespace drbc
