#include "data/formats/table/dialect.h"

#include <algorithm>
#include <map>
#include <vector>

#include "data/formats/text.h"

namespace drbc::formats {
namespace {

/// Searching a text of this size costs less than splitting a sample of its rows.
constexpr std::size_t kSmallText = 1 << 20;

bool has_space(std::string_view cell) { return cell.find(' ') != std::string_view::npos; }

/// Whether a cell is such as "12 7" or "12 7 0.5", and so not a name.
bool is_several_numbers(std::string_view cell) {
  if (!has_space(cell)) return false;
  while (!cell.empty()) {
    if (!real_number(take_word(cell))) return false;
  }
  return true;
}

/// Whether the rows split, leaving aside a title above them and a few damaged ones.
bool splits_most(std::span<const Row> rows) {
  const auto splits = [](const Row& row) { return row.width >= 2; };
  const auto first = std::ranges::find_if(rows, splits);
  const auto count = std::ranges::count_if(rows, splits);
  if (first == rows.begin()) return count > 0 && 2 * count >= std::ssize(rows);
  return 2 * count > rows.end() - first && (count >= 2 || rows.size() == 2);
}

/// Whether a row is such as `a b 0,5`, with commas only in its weight or in tuples.
bool has_comma_only_in_weight(const Row& blank_separated) {
  const auto has_comma = [](std::string_view cell) {
    return cell.find(',') != cell.npos && !(cell.starts_with('(') && cell.ends_with(')'));
  };
  return !has_comma(blank_separated[0]) && !has_comma(blank_separated[1]) &&
         std::ranges::all_of(blank_separated.cells, [&](std::string_view cell) {
           return !has_comma(cell) || real_number(cell) || cell.starts_with('{');
         });
}

template <class Test>
bool any_cell(std::span<const Row> rows, const Test& test) {
  return std::ranges::any_of(rows,
                             [&](const Row& row) { return std::ranges::any_of(row.cells, test); });
}

bool cuts_quotes(std::span<const Row> rows) {
  return any_cell(rows,
                  [](std::string_view cell) { return std::ranges::count(cell, '"') % 2 == 1; });
}

/// Whether `separator` is only there by the way, in a table whose cells are parted by blanks.
bool blanks_fit_better(char separator, std::span<const Row> rows, std::span<const Row> by_blanks) {
  if (by_blanks.empty()) return false;
  const std::size_t even_by_blanks = common_width(by_blanks).rows;
  if (separator == '\t') {
    return even_by_blanks > common_width(rows).rows ||
           std::ranges::all_of(rows, [](const Row& row) {
             return is_several_numbers(row[0]) || is_several_numbers(row[1]);
           });
  }
  if (separator == ',' && std::ranges::all_of(by_blanks, has_comma_only_in_weight)) return true;
  if (cuts_quotes(rows) && !cuts_quotes(by_blanks) && even_by_blanks > 0) return true;
  // The rows at the top that do not split would be lost as a title.
  return rows.front().width < 2 && even_by_blanks == by_blanks.size() &&
         !any_cell(by_blanks, [&](std::string_view cell) { return cell.ends_with(separator); });
}

}  // namespace

CommonWidth common_width(std::span<const Row> rows) {
  std::map<std::size_t, std::size_t> counts;
  CommonWidth common;
  for (const Row& row : rows) {
    if (row.width < 2) continue;
    const std::size_t count = ++counts[row.width];
    if (count >= common.rows) common = {row.width, count};
  }
  return common;
}

Dialect take_dialect(std::string_view& text) {
  if (text.starts_with("sep=") && text.find('\n') == 5) return {.separator = take_line(text)[4]};

  Dialect best;
  std::size_t best_rows = 0;
  // At a tie the earlier wins, being the less likely to occur inside a cell.
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (text.size() < kSmallText && text.find(separator) == text.npos) continue;
    const std::vector<Row> rows = sample_rows(text, {.separator = separator});
    const std::size_t even_rows = common_width(rows).rows;
    if (even_rows <= best_rows || !splits_most(rows)) continue;
    if (blanks_fit_better(separator, rows, sample_rows(text, {}))) continue;
    const bool spaces_in_cells = std::ranges::any_of(rows, [](const Row& row) {
      return row.filled() >= 2 && std::ranges::any_of(row.cells, has_space);
    });
    best = {.separator = separator, .or_blanks = separator == '\t' && !spaces_in_cells};
    best_rows = even_rows;
  }
  return best;
}

char separator_named(std::string_view name) {
  if (name == "tab" || name == "\\t") return '\t';
  if (name == "space") return kBlanks;
  if (name.size() == 1 && name != "\"" && name != "\n") return name.front();
  throw UsageError("--separator takes one character, tab or space, and not {}", excerpt(name));
}

}  // namespace drbc::formats
