#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/formats/node_names.h"
#include "data/formats/text_file.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// Whatever is left empty is taken from the file. A column is a name or a 1-based position.
/// Messages refer to each field by the command-line option beside it.
struct ReadOptions {
  /// --format: one of `format_names()`.
  std::string format = {};
  /// --directed, --undirected
  std::optional<Direction> direction = {};
  /// --length: the column of distances.
  std::string length = {};
  /// --strength: the column of ties, whose distance is their inverse.
  std::string strength = {};
  /// --source, --target: the columns of an edge list's end points.
  std::string source = {};
  std::string target = {};
  /// --header, --no-header: whether an edge list's first row is something other than an edge.
  std::optional<bool> header = {};
  /// --separator: what parts an edge list's cells; one character, "tab" or "space".
  std::string separator = {};
  /// --decimal-comma: a weight such as 1,250 is one and a quarter.
  bool decimal_comma = false;
};

struct ReadSummary {
  /// One of `format_names()`.
  std::string format = {};
  std::size_t loops_dropped = 0;
  std::size_t duplicates_merged = 0;
  /// Columns of numbers that could have served as weights, when none was asked for.
  std::vector<std::string> unused_weights = {};
  /// What else the reader decided or passed over, such as a title.
  std::vector<std::string> remarks = {};
};

struct NamedGraph {
  Graph graph;
  NodeNames names;
  ReadSummary summary;
};

std::vector<std::string> format_names();

/// Reads a graph of at least one node from a file, plain or gzipped. "-" is standard input.
/// Throws `UsageError` for options that fit no file, and otherwise an `Error` that names the file
/// and, where there is one, the line.
NamedGraph read_graph(const std::filesystem::path& path, const ReadOptions& options = {},
                      const Context& context = {});
NamedGraph read_graph(const TextFile& file, const ReadOptions& options = {},
                      const Context& context = {});

/// One line that is safe for a terminal, such as "34 nodes, 78 edges, undirected, 1 loop dropped".
std::string describe(const NamedGraph& read);

}  // namespace drbc
