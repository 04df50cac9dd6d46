#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "data/formats/table/rows.h"

namespace drbc::formats {

/// Tells a table's dialect from its first rows. Takes Excel's `sep=;` line off `text`.
Dialect take_dialect(std::string_view& text);

/// Reads the value of `--separator`, or throws `UsageError`.
char separator_named(std::string_view name);

struct CommonWidth {
  std::size_t width = 0;
  /// How many rows have it.
  std::size_t rows = 0;
};

/// The width that most rows of two or more cells have, or at a tie the one that comes last.
CommonWidth common_width(std::span<const Row> rows);

}  // namespace drbc::formats
