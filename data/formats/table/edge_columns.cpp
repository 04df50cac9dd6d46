#include "data/formats/table/edge_columns.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "data/formats/table/column_titles.h"

namespace drbc::formats {
namespace {

bool share_a_name(const Table& table, const EndColumns& ends) {
  std::set<std::string_view> sources;
  for (const Row& row : table.sample) sources.insert(row[ends.source]);
  return std::ranges::any_of(table.sample,
                             [&](const Row& row) { return sources.contains(row[ends.target]); });
}

bool is_weight(std::string_view cell) { return real_number(cell) || cell.starts_with('{'); }

bool is_arrow(std::string_view cell) { return is_one_of(cell, {{"->", "--", "-", "<->", "=>"}}); }

/// Tables that people mistake for an edge list, and that would read as one.
void refuse_other_tables(const Table& table, const char* where) {
  const auto rows = std::views::iota(std::size_t{0}, table.sample.size());
  const auto has_zero_on_diagonal = [&](std::size_t row) {
    return real_number(table.sample[row][row]) == 0;
  };
  if (rows.size() >= 3 && std::ranges::all_of(rows, has_zero_on_diagonal)) {
    throw TextError(
        where, "looks like an adjacency matrix; if it lists edges, pass --source and --target");
  }
  if (folded(table.header[0]) == "id" && is_one_of(folded(table.header[1]), {{"label", "name"}})) {
    throw TextError(where,
                    "looks like a table of nodes; if it lists edges, pass --source and --target");
  }
}

/// The first two columns that hold names, unless the header gives cause for doubt.
EndColumns first_two_columns(const Table& table, Titles titles) {
  std::vector<std::size_t> used;
  for (std::size_t column = 0; column < titles.size(); ++column) {
    const bool is_empty =
        titles[column].empty() && !holds_only(table.sample, column, [](auto) { return true; });
    // A table may have a margin on its left, and tabs may be doubled to line names up.
    if (is_empty && (used.empty() || table.dialect.separator == '\t')) continue;
    if (!holds_only(table.sample, column, is_arrow)) used.push_back(column);
  }
  // With one row, an empty cell is more likely a fault than a margin.
  if (used.size() < 2 || (table.sample.size() < 2 && table.header.cells.empty())) return {};
  const EndColumns ends{used[0], used[1]};
  if (table.header.cells.empty() || used.size() == 2) return ends;

  const auto is_doubtful = [](std::string_view title) {
    return title.empty() || titles_weights(title) || folded(title) == "id" ||
           (titles_keys(title) && !titles_nodes(title));
  };
  const bool only_weights_follow = std::all_of(
      used.begin() + 2, used.end(), [&](std::size_t c) { return titles_weights(titles[c]); });
  if (is_doubtful(titles[ends.source]) || is_doubtful(titles[ends.target]) ||
      !(only_weights_follow || share_a_name(table, ends) ||
        (titles_nodes(titles[ends.source]) && titles_nodes(titles[ends.target])))) {
    throw TextError(
        table.header.text.data(),
        "cannot tell which columns of {} are the end points; pass --source and --target",
        excerpt(trim(table.header.text)));
  }
  return ends;
}

EndColumns choose_ends(const Table& table, Titles titles, GraphDraft& draft, const char* where) {
  const ReadOptions& options = draft.options();
  if (!options.source.empty()) {
    const EndColumns ends{require_column(titles, options.source, where),
                          require_column(titles, options.target, where)};
    if (ends.source == ends.target) throw UsageError("--source and --target are the same column");
    return ends;
  }
  const auto titled = find_end_columns(titles);
  if (!titled) refuse_other_tables(table, where);
  const EndColumns ends = titled ? *titled : first_two_columns(table, titles);
  const std::string_view third = table.sample.back()[2];
  if (table.header.filled() > 2 && (!titled || std::max(ends.source, ends.target) > 1)) {
    draft.remark(fmt::format("end points from {} and {}", excerpt(table.header[ends.source]),
                             excerpt(table.header[ends.target])));
  } else if (table.header.cells.empty() && !third.empty() && !is_weight(third)) {
    draft.remark(
        fmt::format("end points from columns {} and {}", ends.source + 1, ends.target + 1));
  }
  return ends;
}

void bound_cell_counts(const Table& table, EdgeColumns& columns) {
  // Where rows are two names and perhaps a weight, a missing weight cannot shift a cell.
  const bool is_plain = std::ranges::all_of(table.sample, [](const Row& row) {
    return row.width <= 2 || (row.width == 3 && is_weight(row[2]));
  });
  const Row& widest = *std::ranges::max_element(table.sample, {}, &Row::width);
  const Row& model = !table.header.cells.empty() ? table.header
                     : is_plain                  ? widest
                                                 : table.sample.front();
  columns.most_cells = std::max<std::size_t>(2, model.width);
  if (table.dialect.separator == kBlanks && !is_plain) columns.fewest_cells = columns.most_cells;
}

void offer_weights(const Table& table, Titles titles, const EdgeColumns& columns,
                   GraphDraft& draft) {
  for (std::size_t column = 0; column < titles.size(); ++column) {
    const bool is_row_number = column == 0 && titles[0].empty();
    if (column == columns.source || column == columns.target || is_row_number) continue;
    if (holds_only(table.sample, column, is_number) || titles_weights(titles[column])) {
      draft.offer_weight(titles[column].empty() ? std::to_string(column + 1) : titles[column]);
    }
  }
  for (const Row& row : table.sample) {
    for (std::string_view rest = row[2].starts_with('{') ? row[2] : ""; !rest.empty();) {
      const Attribute entry = take_dictionary_entry(rest);
      if (real_number(entry.value)) draft.offer_weight(entry.name);
    }
  }
}

}  // namespace

EdgeColumns choose_columns(const Table& table, GraphDraft& draft) {
  if (table.sample.empty()) return {};
  const char* where = (table.header.cells.empty() ? table.sample[0] : table.header).text.data();
  std::vector<std::string_view> titles = table.header.cells;
  for (const Row& row : table.sample) titles.resize(std::max(titles.size(), row.width));

  const EndColumns ends = choose_ends(table, titles, draft, where);
  EdgeColumns columns{.source = ends.source, .target = ends.target};
  if (draft.options().source.empty()) bound_cell_counts(table, columns);

  const std::string& weight = draft.lengths().column();
  if (weight.empty()) {
    offer_weights(table, titles, columns, draft);
  } else {
    columns.weight_in_dictionary =
        holds_only(table.sample, 2, [](auto c) { return c.starts_with('{'); }) &&
        table.header[2].empty();
    columns.weight = columns.weight_in_dictionary ? 2 : require_column(titles, weight, where);
    if (columns.weight == ends.source || columns.weight == ends.target) {
      throw TextError(where, "the column {} holds end points, not weights", excerpt(weight));
    }
  }

  const auto type = find_column(titles, "type");
  if (type && holds_only(table.sample, *type, [](auto cell) { return direction_named(cell); })) {
    columns.direction = type;
  }
  return columns;
}

Attribute take_dictionary_entry(std::string_view& dictionary) {
  const auto take_quoted = [&] {
    const std::string_view quote = take(dictionary, 1);
    const std::string_view inside = take(dictionary, dictionary.find(quote));
    take(dictionary, 1);
    return inside;
  };
  take(dictionary, dictionary.find_first_of("'\""));
  const std::string_view name = take_quoted();
  take(dictionary, dictionary.find_first_not_of(": "));
  // NumPy 2 prints its numbers as np.float64(2.5).
  if (dictionary.starts_with("np.")) take(dictionary, dictionary.find('(') + 1);
  if (dictionary.starts_with('\'') || dictionary.starts_with('"')) return {name, take_quoted()};
  return {name, trim(take(dictionary, dictionary.find_first_of(",)}")))};
}

}  // namespace drbc::formats
