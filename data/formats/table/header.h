#pragma once

#include <span>
#include <string_view>

#include "data/formats/read_graph.h"
#include "data/formats/table/rows.h"

namespace drbc::formats {

enum class RowKind { edge, likely_edge, unclear, header };

/// Whether a row has the usual titles of end points, or a title that an option names.
bool has_known_titles(const Row& row, const ReadOptions& options);

/// Whether `name` is a cell of any of `rows`.
bool occurs_in(std::string_view name, std::span<const Row> rows);

/// Judges `rows[0]` by its words and by the rows below it. `rest` is all the text below it.
RowKind judge_first_row(std::span<const Row> rows, std::string_view rest,
                        const ReadOptions& options);

}  // namespace drbc::formats
