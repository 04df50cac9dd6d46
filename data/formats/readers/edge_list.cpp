// Delimited edge lists. Threads split chunks of the text into edges side by side, and then hand
// them to the draft in the file's order.

#include <algorithm>
#include <vector>

#include "data/formats/format.h"
#include "data/formats/table/edge_columns.h"
#include "data/formats/table/scan.h"
#include "data/formats/table/table.h"
#include "graph/parallel.h"

namespace drbc::formats {
namespace {

constexpr std::size_t kChunkBytes = 128 << 10;

/// The edges of some whole rows.
class alignas(64) Chunk {
 public:
  Chunk(const Table& table, const EdgeColumns& columns, GraphDraft& draft)
      : table_(table), columns_(columns), draft_(draft) {}

  /// Reads the rows that start from `begin` and before `end`. Changes nothing in the draft.
  void split(std::size_t begin, std::size_t end) {
    begin_ = kUnread;
    edges_.clear();
    lookups_.clear();
    weights_.clear();
    directions_.clear();
    row_.storage.clear();
    // Look-ups point into the edges, which therefore must not move. A row takes at least 3 bytes.
    edges_.reserve(std::max(begin, end) / 3 - begin / 3 + 2);

    const bool may_be_pairs = columns_.source == 0 && columns_.target == 1 && !columns_.weight &&
                              columns_.fewest_cells <= 2;
    std::string_view text = table_.body.substr(begin);
    const char* stop = table_.body.data() + end;
    while (true) {
      if (may_be_pairs) take_number_pairs(text, stop);
      if (text.data() >= stop) break;
      if (may_be_pairs && take_name_pair(text)) continue;
      take_row(text, table_.dialect, row_);
      if (!row_.cells.empty() && row_.cells != table_.header.cells) add_row();
    }
    draft_.names().resolve_known(lookups_);
    begin_ = begin;
    end_ = table_.body.size() - text.size();
  }

  [[nodiscard]] bool starts_at(std::size_t offset) const { return begin_ == offset; }
  [[nodiscard]] std::size_t end() const { return end_; }
  [[nodiscard]] std::size_t size() const { return edges_.size(); }

  void add_to_draft() {
    const std::size_t first = draft_.edge_count();
    draft_.names().resolve(lookups_);
    draft_.add_edges(edges_);
    for (const auto& [weight, where] : weights_) draft_.add_length(weight, where);
    for (const auto& [edge, direction] : directions_) {
      draft_.set_edge_direction(first + edge, direction);
    }
  }

 private:
  static constexpr std::size_t kUnread = -1;

  /// The fast path for the rows of most large files: two numbers and nothing else.
  void take_number_pairs(std::string_view& text, const char* stop) {
    constexpr std::size_t kLongestRow = 20;
    if (text.size() <= kLongestRow) return;
    stop = std::min(stop, text.data() + text.size() - kLongestRow);
    const char separator = table_.dialect.separator;
    const char other = table_.dialect.other_separator();
    const Key limit = draft_.names().number_limit();
    const char* row = text.data();
    while (row < stop) {
      Key source = 0;
      Key target = 0;
      const char* gap = row + scan_number(row, source);
      if (gap == row || (*gap != separator && *gap != other)) break;
      const char* end = gap + 1 + scan_number(gap + 1, target);
      if (end == gap + 1 || *end != '\n' || std::max(source, target) >= limit) break;
      edges_.push_back({source, target});
      row = end + 1;
    }
    text.remove_prefix(row - text.data());
  }

  /// The fast path for a row of two names that have no blank, quote, comment mark or bracket.
  bool take_name_pair(std::string_view& text) {
    const Dialect& dialect = table_.dialect;
    const auto mark_end = [&](std::uint64_t word) {
      return mark_below(word, ')') | mark_equal(word, dialect.separator);
    };
    const std::size_t gap = find_marked(text, 0, mark_end);
    const std::size_t end = find_marked(text, gap + 1, mark_end);
    if (gap == 0 || end == gap + 1 || end >= std::min(text.size(), kMaxRowBytes) ||
        text[end] != '\n' ||
        (text[gap] != dialect.separator && text[gap] != dialect.other_separator()) ||
        text.substr(0, gap) == table_.header[0]) {
      return false;
    }
    add_edge(text.substr(0, gap), text.substr(gap + 1, end - gap - 1));
    text.remove_prefix(end + 1);
    return true;
  }

  void add_row() {
    const std::string_view source = row_[columns_.source];
    const std::string_view target = row_[columns_.target];
    if (source.empty() || target.empty()) {
      throw TextError(row_.text.data(), "an edge needs two end points, but the line is {}",
                      excerpt(trim(row_.text)));
    }
    const std::size_t cells = row_.cells.size();
    if (cells > columns_.most_cells || (cells < columns_.fewest_cells && source != target)) {
      throw TextError(row_.text.data(),
                      "has {} and not {}; quote any name that holds the separator, or pass "
                      "--source and --target",
                      counted(cells, "cell"), columns_.most_cells);
    }
    if (columns_.weight) weights_.emplace_back(weight(), row_.text.data());
    if (columns_.direction) {
      const auto direction = direction_named(row_[*columns_.direction]);
      if (direction) directions_.emplace_back(edges_.size(), *direction);
    }
    add_edge(source, target);
  }

  void add_edge(std::string_view source, std::string_view target) {
    Edge& edge = edges_.emplace_back();
    find_key(source, edge.source);
    find_key(target, edge.target);
  }

  void find_key(std::string_view name, Key& key) {
    if (const std::uint64_t number = canonical_number(name);
        number < draft_.names().number_limit()) {
      key = static_cast<Key>(number);
    } else {
      lookups_.emplace_back(name, &key);
    }
  }

  [[nodiscard]] std::string_view weight() const {
    std::string_view cell = row_[*columns_.weight];
    if (!columns_.weight_in_dictionary) return cell;
    const std::string& choice = draft_.lengths().column();
    while (!cell.empty()) {
      const Attribute entry = take_dictionary_entry(cell);
      if (entry.name == choice || (choice == "3" && entry.name == "weight")) return entry.value;
    }
    return {};
  }

  const Table& table_;
  const EdgeColumns& columns_;
  GraphDraft& draft_;
  std::size_t begin_ = kUnread;
  std::size_t end_ = 0;
  Row row_;
  Buffer<Edge> edges_;
  std::vector<NameTable::Lookup> lookups_;
  std::vector<std::pair<std::string_view, const char*>> weights_;
  std::vector<std::pair<std::size_t, Direction>> directions_;
};

void read_rows(const Table& table, const EdgeColumns& columns, GraphDraft& draft) {
  const std::string_view body = table.body;
  std::vector<std::size_t> starts = {0};
  while (starts.back() < body.size()) {
    starts.push_back(std::min(body.find('\n', starts.back() + kChunkBytes), body.size() - 1) + 1);
  }
  const std::size_t count = starts.size() - 1;
  std::vector<Chunk> chunks;
  while (chunks.size() < std::min<std::size_t>(count, draft.context().threads)) {
    chunks.emplace_back(table, columns, draft);
  }

  // A chunk may start inside a quoted cell that spans lines, so what it finds, faults included, is
  // only a guess until the chunk before it is known to end there.
  std::size_t offset = 0;
  const auto guess = [&](std::size_t item, int worker) {
    try {
      chunks[worker].split(starts[item], starts[item + 1]);
    } catch (const TextError&) {  // NOLINT(bugprone-empty-catch): `confirm` splits it again.
    }
  };
  const auto confirm = [&](std::size_t item, int worker) {
    Chunk& chunk = chunks[worker];
    if (!chunk.starts_at(offset)) chunk.split(offset, starts[item + 1]);
    if (item == 0) draft.reserve_edges(chunk.size() * (count + count / 8));
    chunk.add_to_draft();
    offset = chunk.end();
  };
  parallel_for_ordered(count, draft.context(), guess, confirm);
}

void read_edge_list(const TextFile& file, GraphDraft& draft) {
  for (const std::string_view opening : {"<?xml", "<!DOCTYPE", "<!doctype", "<html"}) {
    if (trim(file.text()).starts_with(opening)) {
      throw TextError(nullptr, "is a web page, or XML that is neither GraphML nor GEXF");
    }
  }
  const Table table = find_table(file, draft.options());
  for (const std::string& remark : table.remarks) draft.remark(remark);
  if (const auto& size = table.size_line) {
    draft.add_numbered_nodes(size->node_count, nullptr, size->first_node);
  }
  if (table.dialect.separator == ';') draft.lengths().trust_decimal_commas();
  read_rows(table, choose_columns(table, draft), draft);
}

}  // namespace

Format edge_list_format() {
  return {"edgelist", [](const TextFile&) { return true; }, read_edge_list, TableOptions::apply};
}

}  // namespace drbc::formats
