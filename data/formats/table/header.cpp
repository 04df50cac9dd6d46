#include "data/formats/table/header.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cstring>
#include <functional>
#include <vector>

#include "data/formats/table/column_titles.h"
#include "data/formats/text.h"

namespace drbc::formats {
namespace {

using Style = EndColumns::Style;

/// So many rows of numbers leave no doubt about a row of words above them.
constexpr std::size_t kConvincingRows = 10;

bool is_value(std::string_view cell) {
  return real_number(cell) || cell.starts_with('{') ||
         is_one_of(folded(cell), {{"na", "null", "none"}});
}

bool names_chosen_column(const Row& row, const ReadOptions& options) {
  return std::ranges::any_of(std::array<std::string_view, 4>{options.source, options.target,
                                                             options.length, options.strength},
                             [&](std::string_view choice) {
                               if (choice.empty() || is_whole(choice)) return false;
                               const auto column = find_column(row.cells, choice);
                               return column && !row[*column].empty();
                             });
}

/// Whether `name` stands anywhere in `text` as a cell would.
bool is_mentioned(std::string_view name, std::string_view text) {
  const auto is_boundary = [&](const char* at) {
    return at == text.data() + text.size() || std::strchr(" \t\n,;|\"", *at) != nullptr;
  };
  // Unlike `find`, memmem takes linear time on any input.
  for (std::string_view left = text; !name.empty();) {
    const auto* found =
        static_cast<const char*>(memmem(left.data(), left.size(), name.data(), name.size()));
    if (found == nullptr) break;
    if ((found == text.data() || is_boundary(found - 1)) && is_boundary(found + name.size())) {
      return true;
    }
    left.remove_prefix(found + name.size() - left.data());
  }
  return false;
}

/// The first row, seen against the rows below it.
class Evidence {
 public:
  Evidence(std::span<const Row> rows, const EndColumns& ends) : first_(rows.front()), ends_(ends) {
    for (const Row& row : rows) {
      if (row.cells == first_.cells) continue;
      below_.emplace_back(row);
      names_.insert(row[ends.source]);
      names_.insert(row[ends.target]);
    }
  }

  [[nodiscard]] std::size_t rows_below() const { return below_.size(); }
  [[nodiscard]] bool edges_share_nodes() const { return names_.size() < 2 * below_.size(); }
  [[nodiscard]] bool ends_recur() const {
    return names_.contains(first_[ends_.source]) || names_.contains(first_[ends_.target]);
  }
  /// How many of the two columns of end points hold numbers.
  [[nodiscard]] int numbered_ends() const {
    return int{holds_numbers(ends_.source)} + int{holds_numbers(ends_.target)};
  }
  /// Whether names such as "node3" follow "node1".
  [[nodiscard]] bool series_goes_on() const {
    std::string_view stem = first_[ends_.source];
    stem.remove_suffix(1);
    return std::ranges::any_of(names_, [&](std::string_view name) {
      return name.starts_with(stem) &&
             (name.size() == stem.size() + 1 || is_whole(name.substr(stem.size())));
    });
  }
  /// Whether a column other than the end points has a word above numbers.
  [[nodiscard]] bool has_word_over_numbers() const {
    return any_other_column(
        [&](std::size_t column) { return !is_value(first_[column]) && holds_numbers(column); });
  }
  [[nodiscard]] bool has_value() const {
    return any_other_column([&](std::size_t column) { return is_value(first_[column]); });
  }

 private:
  template <class Test>
  [[nodiscard]] bool any_other_column(const Test& test) const {
    return std::ranges::any_of(std::views::iota(std::size_t{0}, first_.cells.size()),
                               [&](std::size_t column) {
                                 return column != ends_.source && column != ends_.target &&
                                        !first_[column].empty() && test(column);
                               });
  }

  [[nodiscard]] bool holds_numbers(std::size_t column) const {
    return holds_only(below_, column, is_number);
  }

  const Row& first_;
  EndColumns ends_;
  std::vector<std::reference_wrapper<const Row>> below_;
  boost::unordered_flat_set<std::string_view> names_;
};

/// Where the end points are if the row is an edge.
EndColumns untitled_ends(const Row& row, const ReadOptions& options) {
  const auto source = find_column(row.cells, options.source);
  const auto target = find_column(row.cells, options.target);
  if (!options.source.empty() && source && target) return {*source, *target};
  const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
  const auto first = std::ranges::find_if(row.cells, is_filled);
  const auto second = std::find_if(first + 1, row.cells.end(), is_filled);
  return {static_cast<std::size_t>(first - row.cells.begin()),
          static_cast<std::size_t>(second - row.cells.begin())};
}

/// Whether a cell is such as "Absender" or "Autor 1", and not such as "x" or "TP53".
bool could_be_title(std::string_view cell) {
  if (cell.ends_with('1') || cell.ends_with('2')) {
    cell.remove_suffix(1);
    if (std::ranges::none_of(cell, [](char c) { return c >= 'a' && c <= 'z'; })) return false;
  }
  return cell.size() >= 3 && std::ranges::none_of(cell, is_digit);
}

/// Whether a gap follows the first row, as it does a title, and none follows the second.
bool is_set_apart(std::span<const Row> rows) {
  const auto has_gap = [&](std::size_t row) {
    return row + 1 < rows.size() &&
           rows[row].text.data() + rows[row].text.size() != rows[row + 1].text.data();
  };
  return has_gap(0) && !has_gap(1);
}

RowKind judge_usual_titles(Style style, const Evidence& evidence) {
  if (style == Style::words) {
    return evidence.ends_recur() || evidence.has_value() ? RowKind::unclear : RowKind::header;
  }
  if (evidence.ends_recur() || evidence.has_value()) return RowKind::edge;
  if (evidence.numbered_ends() == 2) return RowKind::header;
  if (style == Style::letters || evidence.series_goes_on()) return RowKind::edge;
  return evidence.rows_below() == 0 ? RowKind::unclear : RowKind::header;
}

}  // namespace

bool has_known_titles(const Row& row, const ReadOptions& options) {
  return find_end_columns(row.cells) || names_chosen_column(row, options);
}

bool occurs_in(std::string_view name, std::span<const Row> rows) {
  return !name.empty() &&
         std::ranges::any_of(rows, [&](const Row& row) { return is_one_of(name, row.cells); });
}

RowKind judge_first_row(std::span<const Row> rows, std::string_view rest,
                        const ReadOptions& options) {
  const Row& first = rows.front();
  if (first.filled() < 2) return RowKind::edge;
  if (names_chosen_column(first, options)) return RowKind::header;
  const auto titled = find_end_columns(first.cells);
  const EndColumns ends = titled.value_or(untitled_ends(first, options));
  const std::string_view source = first[ends.source];
  const std::string_view target = first[ends.target];
  if (is_whole(source)) return RowKind::edge;
  const Evidence evidence(rows, ends);
  const bool may_be_title = is_set_apart(rows) && could_be_title(source) &&
                            !evidence.ends_recur() && !evidence.has_value();
  if (real_number(source) || real_number(target)) {
    return may_be_title ? RowKind::unclear : RowKind::edge;
  }

  if (evidence.has_word_over_numbers() && (titled || !evidence.ends_recur())) {
    return RowKind::header;
  }
  if (titled) return judge_usual_titles(titled->style, evidence);
  if (evidence.ends_recur() || evidence.has_value()) return RowKind::edge;
  if (titles_nodes(source) && titles_nodes(target)) return RowKind::header;
  if (is_mentioned(source, rest) || is_mentioned(target, rest)) return RowKind::edge;

  // What is left is a header, or an edge that touches no other.
  const bool has_title_words = could_be_title(source) && could_be_title(target);
  if (evidence.numbered_ends() >= (has_title_words ? 1 : 2)) {
    return evidence.rows_below() >= kConvincingRows ? RowKind::header : RowKind::unclear;
  }
  if (may_be_title) return RowKind::unclear;
  if (!evidence.edges_share_nodes()) return RowKind::edge;
  return has_title_words ? RowKind::unclear : RowKind::likely_edge;
}

}  // namespace drbc::formats
