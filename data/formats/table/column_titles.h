#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace drbc::formats {

/// One for each column, and empty for a column that has none.
using Titles = std::span<const std::string_view>;

/// The column that the user means by a title, in any letter case, or by a 1-based position. An
/// untitled third column also answers to the usual names of a weight.
std::optional<std::size_t> find_column(Titles titles, std::string_view choice);
/// As `find_column`, but throws an error at `where` that lists the columns.
std::size_t require_column(Titles titles, std::string_view choice, const char* where);

struct EndColumns {
  /// From the surest sign of a header to the weakest: "source" and "target", "node1" and "node2",
  /// "u" and "v".
  enum class Style { words, numbered, letters };

  std::size_t source = 0;
  std::size_t target = 1;
  Style style = Style::words;
};

/// The two columns whose titles say that they are an edge's end points.
std::optional<EndColumns> find_end_columns(Titles titles);

/// Whether a title is made only of words for a node, as "Gene symbol" is.
bool titles_nodes(std::string_view title);
/// Whether a title is that of a quantity, such as "combined_score".
bool titles_weights(std::string_view title);
/// Whether a title is that of a key or a time, whose numbers are not weights.
bool titles_keys(std::string_view title);

}  // namespace drbc::formats
