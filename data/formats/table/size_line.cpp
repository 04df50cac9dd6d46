#include "data/formats/table/size_line.h"

#include <algorithm>

#include "data/formats/text.h"

namespace drbc::formats {
namespace {

struct Census {
  std::uint64_t rows = 0;
  /// Rows whose two ends are both whole numbers.
  std::uint64_t numbered_rows = 0;
  std::uint64_t lowest = kNotWhole;
  std::uint64_t highest = 0;
  std::size_t width = 0;
};

/// Gives up as soon as there are too many nodes or edges, which for a first edge is early.
std::optional<Census> take_census(std::string_view text, const Dialect& dialect,
                                  std::uint64_t nodes, std::uint64_t edges) {
  Census census;
  Row row;
  while (!text.empty()) {
    take_row(text, dialect, row);
    if (row.cells.empty()) continue;
    census.width = row.cells.size();
    const std::uint64_t low = std::min(canonical_number(row[0]), canonical_number(row[1]));
    const std::uint64_t high = std::max(canonical_number(row[0]), canonical_number(row[1]));
    census.lowest = std::min(census.lowest, low);
    if (high != kNotWhole) {
      ++census.numbered_rows;
      census.highest = std::max(census.highest, high);
    }
    if (++census.rows > edges || census.highest > nodes) return std::nullopt;
  }
  return census;
}

}  // namespace

std::optional<SizeLine> find_size_line(const TextFile& file, const Row& first,
                                       std::string_view rest, const Dialect& dialect) {
  if (first.cells.size() != 2 && (first.cells.size() != 3 || first[0] != first[1])) return {};
  const std::uint64_t nodes = canonical_number(first[0]);
  const std::uint64_t edges = canonical_number(first.cells.back());
  if (nodes == kNotWhole || edges == kNotWhole) return {};
  const std::optional<Census> census = take_census(rest, dialect, nodes, edges);
  if (!census || census->rows == 0) return {};

  const bool is_numbered = census->numbered_rows == census->rows;
  const bool is_expected = is_one_of(file.extension(), {{"mtx", "net"}});
  const bool cannot_be_node = edges > nodes;
  if (census->rows < edges) {
    if (!is_expected || !is_numbered || !cannot_be_node) return {};
    throw TextError(first.text.data(),
                    "declares {}, but the file ends after {}; if this line is an edge, pass "
                    "--no-header",
                    counted(edges, "edge"), census->rows);
  }

  const std::uint32_t first_node = census->lowest == 0 ? 0 : 1;
  const bool ends_at_count = census->highest + 1 == nodes + first_node;
  if (is_numbered && census->highest >= nodes + first_node) return {};
  const SizeLine size{.first_node = first_node, .node_count = is_numbered ? nodes : 0};
  if (is_expected || first.cells.size() != census->width) return size;
  if (is_numbered ? cannot_be_node : census->lowest == kNotWhole && edges > 2) return size;
  if (!is_numbered || !ends_at_count || edges < 2) return {};
  throw TextError(first.text.data(),
                  "{} may be an edge, or the numbers of nodes and edges; pass --no-header for an "
                  "edge, or --header to skip it",
                  excerpt(trim(first.text)));
}

}  // namespace drbc::formats
