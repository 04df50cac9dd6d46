#pragma once

#include <algorithm>
#include <cstddef>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

namespace drbc::formats {

inline constexpr std::size_t kMaxRowBytes = std::size_t{4} << 20;
inline constexpr std::size_t kMaxColumns = 16'384;

/// As a separator, any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

/// How a table's text splits into cells.
struct Dialect {
  char separator = kBlanks;
  /// A line that lacks the separator splits at blanks instead.
  bool or_blanks = false;
  /// A line that opens with `#` or `%` is a row after all, if it splits and no blank follows.
  bool hashtags = false;

  /// The second character that parts cells, or the first again.
  [[nodiscard]] char other_separator() const { return separator == kBlanks ? '\t' : separator; }
};

struct Row {
  Row() = default;
  Row(Row&&) = default;
  Row& operator=(Row&&) = default;

  /// Empty past the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
  /// The number of cells that are not empty.
  [[nodiscard]] std::size_t filled() const;

  /// The row as the file has it, with its line end.
  std::string_view text;
  /// Trimmed and unquoted, up to the last that is not empty. None for a comment.
  std::vector<std::string_view> cells;
  /// The number of cells, with the empty ones at the end.
  std::size_t width = 0;
  /// Holds the cells that differ from the text, for this row and all read into it before.
  std::forward_list<std::string> storage;
};

/// Whether `rows` have cells in the column, and all of them pass `test`.
template <class Rows, class Test>
bool holds_only(const Rows& rows, std::size_t column, const Test& test) {
  const auto is_empty = [&](const Row& row) { return row[column].empty(); };
  const auto fits = [&](const Row& row) { return is_empty(row) || test(row[column]); };
  return !std::ranges::all_of(rows, is_empty) && std::ranges::all_of(rows, fits);
}

/// Reads one line into `row`, or more if a quoted cell spans lines. Quotes follow RFC 4180. The
/// `(0, 1)` and `{'weight': 2}` that NetworkX writes are one cell each.
void take_row(std::string_view& text, const Dialect& dialect, Row& row);

/// The first few hundred rows that have cells, up to any fault.
std::vector<Row> sample_rows(std::string_view text, const Dialect& dialect);

}  // namespace drbc::formats
