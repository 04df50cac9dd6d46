#include "model/torch/row_kinds.h"

#include <ATen/ops/tensor.h>

#include <string_view>
#include <unordered_map>

#include "model/torch/tensors.h"

namespace drbc {

std::optional<RowKinds> few_kinds(const at::Tensor& matrix) {
  const kernels::Rows rows = rows_of(matrix);
  std::unordered_map<std::string_view, std::int64_t> known;
  std::vector<std::int64_t> examples, of_rows;
  for (std::size_t row = 0; row < rows.count; ++row) {
    const std::string_view bytes(reinterpret_cast<const char*>(rows.slice(row, 1).data),
                                 rows.width * sizeof(float));
    const auto [kind, is_new] = known.try_emplace(bytes, examples.size());
    if (is_new) examples.push_back(static_cast<std::int64_t>(row));
    if (examples.size() > rows.count / 8) return {};
    of_rows.push_back(kind->second);
  }
  return RowKinds{at::tensor(examples), at::tensor(of_rows)};
}

}  // namespace drbc
