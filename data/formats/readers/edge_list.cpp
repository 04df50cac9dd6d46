// Delimited edge lists. Threads split chunks of the text into edges side by side, and then hand
// them to the draft in the file's order.

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <vector>

#include "data/formats/format.h"
#include "data/formats/table/edge_columns.h"
#include "data/formats/table/table.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

constexpr std::size_t kChunkBytes = 128 << 10;

/// Reads up to nine digits with no leading zero, eight of them at once, from at least ten bytes.
/// Returns how many there are, which is 0 for anything else.
std::size_t scan_number(const char* text, Key& value) {
  constexpr std::uint64_t kBytes = 0x0101'0101'0101'0101;
  std::uint64_t digits =
      boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(text)) ^ ('0' * kBytes);
  const std::uint64_t others = (digits | (digits + (0x80 - 10) * kBytes)) & (0x80 * kBytes);
  const std::size_t count = std::countr_zero(others) / 8;
  if (count == 0 || (count > 1 && text[0] == '0')) return 0;
  digits <<= 64 - 8 * count;
  digits = (digits * 10 + (digits >> 8)) & 0x00ff'00ff'00ff'00ff;
  digits = (digits * 100 + (digits >> 16)) & 0x0000'ffff'0000'ffff;
  value = static_cast<Key>(digits * 10'000 + (digits >> 32));
  if (count < 8 || !is_digit(text[8])) return count;
  value = value * 10 + (text[8] - '0');
  return 9;
}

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
      take_row(text, table_.dialect, row_);
      if (!row_.cells.empty() && row_.cells != table_.header.cells) add_row();
    }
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
    const char other = separator == kBlanks ? '\t' : separator;
    const Key limit = draft_.names().number_limit();
    const char* row = text.data();
    while (row < stop) {
      Edge edge;
      const char* gap = row + scan_number(row, edge.source);
      if (gap == row || (*gap != separator && *gap != other)) break;
      const char* end = gap + 1 + scan_number(gap + 1, edge.target);
      if (end == gap + 1 || *end != '\n' || std::max(edge.source, edge.target) >= limit) break;
      edges_.push_back(edge);
      row = end + 1;
    }
    text.remove_prefix(row - text.data());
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
    Edge& edge = edges_.emplace_back();
    find_key(source, edge.source);
    find_key(target, edge.target);
  }

  void find_key(std::string_view name, Key& key) {
    if (const auto own = draft_.names().own_key(name)) {
      key = *own;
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

const Format kEdgeList = {"edgelist", [](const TextFile&) { return true; }, read_edge_list,
                          TableOptions::apply};

}  // namespace drbc
