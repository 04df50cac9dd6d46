// Matrix Market. A square matrix is a graph's adjacency matrix, and any other is a bipartite graph
// of rows and columns.

#include "data/formats/format.h"

namespace drbc::formats {
namespace {

class MatrixReader {
 public:
  MatrixReader(std::string_view text, GraphDraft& draft) : text_(trim(text)), draft_(draft) {}

  void read() {
    const std::string banner = folded(take_line(text_));
    const auto says = [&](std::string_view word) { return banner.find(word) != banner.npos; };
    is_symmetric_ = says("symmetric") || says("hermitian");

    std::string_view size = take_content_line(text_, '%');
    rows_ = take_count(size, "the number of rows");
    columns_ = take_count(size, "the number of columns");
    add_nodes(size.data());
    if (says("general") && rows_ == columns_) draft_.set_default_direction(Direction::directed);

    if (says("array")) {
      read_dense(says("skew") ? 1 : 0);
    } else {
      read_sparse(take_count(size, "the number of entries"));
    }
    if (const std::string_view extra = take_content_line(text_, '%'); !extra.empty()) {
      throw TextError(extra.data(), "has more entries than the size line declares");
    }
  }

 private:
  void add_nodes(const char* where) {
    if (rows_ == columns_) return draft_.add_numbered_nodes(rows_, where);
    if (is_symmetric_) throw TextError(where, "a symmetric matrix must be square");
    draft_.check_node_count(rows_ + columns_, where);
    for (Key row = 1; row <= rows_; ++row) draft_.add_node(fmt::format("row {}", row));
    for (Key column = 1; column <= columns_; ++column) {
      draft_.add_node(fmt::format("column {}", column));
    }
  }

  std::string_view take_entry() {
    const std::string_view line = take_content_line(text_, '%');
    if (!line.empty()) return line;
    throw TextError(line.data(), "ends before all the entries that its size line declares");
  }

  void read_sparse(std::uint64_t entries) {
    for (; entries > 0; --entries) {
      std::string_view line = take_entry();
      const Edge entry{take_node_number(line, rows_), take_node_number(line, columns_)};
      add_entry(entry, trim(line));
    }
  }

  /// By columns. A symmetric matrix has only what lies `gap` or more below the diagonal.
  void read_dense(Key gap) {
    for (Key column = 1; column <= columns_; ++column) {
      for (Key row = is_symmetric_ ? column + gap : 1; row <= rows_; ++row) {
        const std::string_view value = take_entry();
        if (is_matrix_edge(value)) add_entry({row, column}, value);
      }
    }
  }

  void add_entry(Edge edge, std::string_view value) {
    if (rows_ != columns_) {
      edge = {draft_.key_at(edge.source - 1), draft_.key_at(rows_ + edge.target - 1)};
    }
    draft_.add_edge(edge, value.data(), value);
    if (is_symmetric_ && edge.source != edge.target &&
        draft_.options().direction == Direction::directed) {
      draft_.add_edge({edge.target, edge.source}, value.data(), value);
    }
  }

  std::string_view text_;
  GraphDraft& draft_;
  bool is_symmetric_ = false;
  std::uint64_t rows_ = 0;
  std::uint64_t columns_ = 0;
};

/// Banners come with one percent sign or two. A file with none is read as an edge list.
bool recognizes(const TextFile& file) {
  const std::string_view text = trim(file.text());
  return text.starts_with('%') && folded(text.substr(0, 20)).starts_with("matrixmarket");
}

void read(const TextFile& file, GraphDraft& draft) {
  if (recognizes(file)) return MatrixReader(file.text(), draft).read();
  edge_list_format().read(file, draft);
}

}  // namespace

Format matrix_market_format() { return {"mtx", recognizes, read}; }

}  // namespace drbc::formats
