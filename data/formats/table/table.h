#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/formats/read_graph.h"
#include "data/formats/table/rows.h"
#include "data/formats/table/size_line.h"
#include "data/formats/text_file.h"

namespace drbc::formats {

/// The rows of an edge list, told apart from what stands above them.
struct Table {
  Dialect dialect;
  /// Has no cells if the columns have no titles.
  Row header;
  std::optional<SizeLine> size_line;
  /// The text from the first edge on, and its first rows.
  std::string_view body;
  std::vector<Row> sample;
  /// What was passed over, unless it was plainly a header.
  std::vector<std::string> remarks;
};

/// Throws `TextError` where the first row may as well be an edge as not, and no option settles it.
Table find_table(const TextFile& file, const ReadOptions& options);

}  // namespace drbc::formats
