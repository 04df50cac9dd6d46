#include "data/formats/table/table.h"

#include <algorithm>
#include <span>

#include "data/formats/table/column_titles.h"
#include "data/formats/table/dialect.h"
#include "data/formats/table/header.h"
#include "data/formats/text.h"

namespace drbc::formats {
namespace {

constexpr std::size_t kMaxTitleRows = 16;

std::string_view text_below(const Row& row, std::string_view text) {
  return text.substr(row.text.data() + row.text.size() - text.data());
}

/// Whether `rows[0]` has a node in common with the other rows, or is all numbers.
bool looks_like_data(std::span<const Row> rows) {
  const Row& row = rows.front();
  const auto recurs = [&](std::string_view cell) {
    return (row.filled() <= 3 || !real_number(cell)) && occurs_in(cell, rows.subspan(1));
  };
  return recurs(row[0]) || recurs(row[1]) || recurs(row.cells.back()) ||
         std::ranges::all_of(row.cells, is_number);
}

/// The last comment above `first`, if it titles its columns, as in SNAP's and STRING's files.
Row header_in_comment(std::string_view text, const Row& first, const Dialect& dialect,
                      const ReadOptions& options) {
  const std::string_view above = trim(text.substr(0, first.text.data() - text.data()));
  std::string_view line = trim(above.substr(above.rfind('\n') + 1));
  if (!line.starts_with('#') && !line.starts_with('%')) return {};
  take(line, line.find_first_not_of("#% "));
  for (const Dialect& tried : {dialect, Dialect{}}) {
    std::vector<Row> rows = sample_rows(line, tried);
    const std::size_t titles = rows.empty() ? 0 : rows[0].cells.size();
    if (titles >= first.cells.size() && titles <= first.width &&
        has_known_titles(rows[0], options)) {
      return std::move(rows[0]);
    }
  }
  return {};
}

/// The number of rows above a header that has the usual titles.
std::optional<std::size_t> count_rows_above_header(std::span<const Row> rows, std::string_view text,
                                                   const Dialect& dialect,
                                                   const ReadOptions& options) {
  for (std::size_t above = 0; above < std::min(rows.size(), kMaxTitleRows + 1); ++above) {
    const auto from_here = rows.subspan(above);
    if (has_known_titles(rows[above], options) &&
        judge_first_row(from_here, text_below(rows[above], text), options) >= RowKind::unclear) {
      return above;
    }
    if (!header_in_comment(text, rows[above], dialect, options).cells.empty()) return above;
    if (rows[above].filled() > 1 && looks_like_data(from_here)) break;
  }
  return std::nullopt;
}

/// The number of rows of words at the top that have neither the shape nor the nodes of the table.
std::size_t count_misfit_rows(std::span<const Row> rows, std::string_view text) {
  const std::size_t width = common_width(rows).width;
  std::size_t count = 0;
  for (; count < kMaxTitleRows && count + 1 < rows.size(); ++count) {
    const Row& row = rows[count];
    std::string_view below = text_below(row, text);
    const bool is_set_apart = trim(take_line(below)).empty();
    const bool could_be_edge = row.width == 2 || (row.width == 3 && real_number(row[2]));
    const bool fits = row.filled() >= 2 && (row.width == width || (could_be_edge && !is_set_apart));
    if (fits || looks_like_data(rows.subspan(count))) break;
  }
  return count;
}

RowKind kind_of_first_row(std::span<const Row> rows, std::string_view rest,
                          const ReadOptions& options) {
  if (options.header) return *options.header ? RowKind::header : RowKind::edge;
  const RowKind kind = judge_first_row(rows, rest, options);
  if (kind != RowKind::unclear) return kind;
  throw TextError(rows[0].text.data(),
                  "{} may be a header or an edge; pass --header or --no-header",
                  excerpt(trim(rows[0].text)));
}

}  // namespace

Table find_table(const TextFile& file, const ReadOptions& options) {
  std::string_view text = file.text();
  Table table;
  table.dialect = take_dialect(text);
  if (!options.separator.empty()) table.dialect = {.separator = separator_named(options.separator)};
  table.body = text;
  std::vector<Row> sample = sample_rows(text, table.dialect);
  if (sample.empty()) return table;

  std::span<Row> rows = sample;
  const auto skip_row = [&](std::string_view what) {
    if (!what.empty()) {
      table.remarks.push_back(fmt::format("{} {} skipped", what, excerpt(trim(rows[0].text))));
    }
    table.body = text_below(rows[0], text);
    rows = rows.subspan(1);
  };

  if (options.header.value_or(true)) {
    const std::size_t title_rows =
        count_rows_above_header(rows, text, table.dialect, options)
            .value_or(options.header ? 0 : count_misfit_rows(rows, text));
    for (std::size_t row = 0; row < title_rows; ++row) skip_row(row == 0 ? "title" : "");
  }

  Row& first = rows.front();
  const std::string_view rest = text_below(first, text);
  if (!options.header && options.source.empty()) {
    table.size_line = find_size_line(file, first, rest, table.dialect);
  }
  table.header = header_in_comment(text, first, table.dialect, options);
  if (table.size_line) {
    skip_row("size line");
  } else if (table.header.cells.empty() || has_known_titles(first, options)) {
    const RowKind kind = kind_of_first_row(rows, rest, options);
    if (kind == RowKind::header) {
      skip_row(has_known_titles(first, options) ? "" : "header");
      if (first.filled() >= 2 && !real_number(first[0])) table.header = std::move(first);
      table.dialect.hashtags = table.dialect.separator != kBlanks;
    } else if (kind == RowKind::likely_edge) {
      table.remarks.push_back(
          fmt::format("{} taken as an edge (see --header)", excerpt(trim(first.text))));
    }
  }
  table.sample =
      rows.size() == sample.size() ? std::move(sample) : sample_rows(table.body, table.dialect);
  return table;
}

}  // namespace drbc::formats
