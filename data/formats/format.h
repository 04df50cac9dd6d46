#pragma once

#include <string_view>

#include "data/formats/graph_draft.h"
#include "data/formats/input_file.h"

namespace drbc::formats {

/// What --source, --target, --header and --separator mean for a file that a format recognizes.
enum class TableOptions {
  refused,
  apply,
  /// The format has no signature, so they show the file to be an edge list after all.
  overrule,
};

/// A graph file format. To add one, define it in a file of its own, declare it below and list it
/// in `read_graph.cpp`.
struct Format {
  std::string_view name;
  /// Goes by content, and by the extension only where content cannot tell.
  bool (*recognizes)(const TextFile& file);
  /// Throws `TextError` at a fault.
  void (*read)(const TextFile& file, GraphDraft& draft);
  TableOptions table_options = TableOptions::refused;
};

extern const Format kDimacs, kEdgeList, kGexf, kGml, kGraphMl, kKonect, kMatrixMarket, kMetis,
    kNodeLinkJson, kPajek, kSif;

}  // namespace drbc::formats
