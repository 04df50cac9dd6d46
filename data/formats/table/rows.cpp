#include "data/formats/table/rows.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <optional>

#include "data/formats/table/scan.h"
#include "data/formats/text.h"

namespace drbc::formats {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// Splits one row off a text.
class Splitter {
 public:
  Splitter(std::string_view text, const Dialect& dialect, Row& row)
      : text_(text), separator_(dialect.separator), other_(dialect.other_separator()), row_(row) {}

  /// Returns the number of bytes that the row takes, without its line end.
  std::size_t split() {
    const std::size_t size = text_.size();
    row_.cells.clear();
    while (true) {
      skip_padding();
      if (separator_ == kBlanks && (at_line_end() || at_closing_comment())) break;
      if (row_.cells.size() == kMaxColumns) {
        throw TextError(text_.data(), "has over {}, the limit", counted(kMaxColumns, "column"));
      }
      row_.cells.push_back(take_cell());
      if (at_line_end()) break;
      text_.remove_prefix(1);
    }
    if (!at_line_end()) take(text_, text_.find('\n'));
    return size - text_.size();
  }

 private:
  [[nodiscard]] bool ends_cell(char c) const { return c == separator_ || c == other_ || c == '\n'; }
  [[nodiscard]] bool at_line_end() const { return text_.empty() || text_.front() == '\n'; }
  [[nodiscard]] bool at_closing_comment() const {
    return row_.cells.size() >= 2 && text_.front() == '#';
  }

  void skip_padding() {
    while (!text_.empty() && is_blank(text_.front()) &&
           (separator_ == kBlanks || text_.front() != separator_)) {
      text_.remove_prefix(1);
    }
  }

  std::string_view take_cell() {
    std::size_t size = 0;
    if (text_.starts_with('"')) {
      if (const auto cell = take_quoted()) return *cell;
    } else if (text_.starts_with('(')) {
      constexpr std::size_t kLongestTuple = 64;
      const std::size_t close = text_.substr(0, kLongestTuple).find_first_of(")\n");
      if (close != kNone && text_[close] == ')') size = close;
    } else if (text_.starts_with('{') && row_.cells.size() == 2) {
      const std::string_view rest = trim(text_.substr(0, text_.find('\n')));
      if (rest.ends_with('}')) size = rest.size();
    }
    const auto mark_end = [&](std::uint64_t word) {
      return mark_equal(word, separator_) | mark_equal(word, other_) | mark_equal(word, '\n');
    };
    return trim(take(text_, find_marked(text_, size, mark_end)));
  }

  /// Nothing for a cell that only opens with a quote, such as `"Big" Joe`.
  std::optional<std::string_view> take_quoted() {
    const std::string_view whole = text_;
    std::size_t close = whole.find('"', 1);
    bool has_escapes = false;
    for (; close != kNone && whole.substr(close + 1).starts_with('"'); has_escapes = true) {
      close = whole.find('"', close + 2);
    }
    const std::string_view cell = whole.substr(1, close - 1);
    if (close != kNone) {
      text_.remove_prefix(close + 1);
      if (separator_ != kBlanks) skip_padding();
      if (text_.empty() || ends_cell(text_.front())) {
        if (!has_escapes) return trim(cell);
        boost::replace_all(row_.storage.emplace_front(cell), "\"\"", "\"");
        return trim(row_.storage.front());
      }
    }
    if (close == kNone || cell.find('\n') != kNone) {
      throw TextError(whole.data(), "a quote is opened and never closed");
    }
    text_ = whole;
    return std::nullopt;
  }

  std::string_view text_;
  char separator_;
  char other_;
  Row& row_;
};

bool is_comment(std::string_view text, const Dialect& dialect) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  if (!text.starts_with('#') && !text.starts_with('%')) return false;
  const std::string_view line = take_line(text);
  return !dialect.hashtags || line.find(dialect.separator) == kNone || line[1] == ' ';
}

}  // namespace

std::size_t Row::filled() const { return cells.size() - std::ranges::count(cells, ""); }

void take_row(std::string_view& text, const Dialect& dialect, Row& row) {
  const std::string_view window = text.substr(0, kMaxRowBytes + 1);
  std::size_t size = 0;
  if (is_comment(window, dialect)) {
    row.cells.clear();
    size = std::min(text.find('\n'), text.size());
  } else {
    size = Splitter(window, dialect, row).split();
    if (dialect.or_blanks && row.filled() == 1) size = Splitter(window, {}, row).split();
    if (size > kMaxRowBytes) {
      throw TextError(text.data(), "the line is longer than the limit of {} MiB",
                      kMaxRowBytes >> 20);
    }
  }
  row.text = take(text, size + 1);
  row.width = row.cells.size();
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
}

std::vector<Row> sample_rows(std::string_view text, const Dialect& dialect) {
  constexpr std::size_t kRows = 200;
  constexpr std::size_t kBytes = 1 << 20;
  std::vector<Row> rows;
  rows.reserve(kRows);
  std::size_t bytes = 0;
  Row row;
  while (!text.empty() && rows.size() < kRows && bytes < kBytes) {
    try {
      take_row(text, dialect, row);
    } catch (const TextError&) {
      // The dialect may be a wrong guess. If it is right, the full reading meets the fault again.
      break;
    }
    if (row.cells.empty()) continue;
    bytes += row.text.size();
    rows.push_back(std::exchange(row, {}));
    row.cells.reserve(rows.back().width);
  }
  return rows;
}

}  // namespace drbc::formats
