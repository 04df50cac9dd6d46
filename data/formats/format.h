#pragma once

#include <span>
#include <string_view>

#include "data/formats/graph_draft.h"
#include "data/formats/text_file.h"

namespace drbc::formats {

/// What --source, --target, --header and --separator mean for a file that a format recognizes.
enum class TableOptions {
  refused,
  apply,
  /// The format has no signature, so they show the file to be an edge list after all.
  overrule,
};

/// A graph file format. To add one, write a file in `readers/` and list it in `CMakeLists.txt`.
struct Format {
  std::string_view name;
  /// Goes by content, and by the extension only where content cannot tell.
  bool (*recognizes)(const TextFile& file);
  /// Throws `TextError` at a fault.
  void (*read)(const TextFile& file, GraphDraft& draft);
  TableOptions table_options = TableOptions::refused;
};

/// In the order in which they are tried on a file.
std::span<const Format> all_formats();

/// The format of any file that no other recognizes. Some others build on it.
Format edge_list_format();

}  // namespace drbc::formats
