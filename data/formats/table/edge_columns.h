#pragma once

#include <cstddef>
#include <optional>

#include "data/formats/graph_draft.h"
#include "data/formats/table/table.h"

namespace drbc::formats {

/// What each row of an edge list holds, and where.
struct EdgeColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  /// Only if lengths are wanted.
  std::optional<std::size_t> weight = {};
  /// The weight is an entry of a dictionary such as `{'weight': 2}`.
  bool weight_in_dictionary = false;
  /// Gephi's column of "Directed" and "Undirected".
  std::optional<std::size_t> direction = {};
  /// Cells that shift, as at an unquoted comma, show in their number.
  std::size_t fewest_cells = 0;
  std::size_t most_cells = kMaxColumns;
};

/// Follows the draft's options, and tells it of unused weights. Throws `TextError` if an option
/// names no column or the end points are in doubt.
EdgeColumns choose_columns(const Table& table, GraphDraft& draft);

/// Removes the next entry from the text of a flat Python dictionary. Its name is empty at the end.
Attribute take_dictionary_entry(std::string_view& dictionary);

}  // namespace drbc::formats
