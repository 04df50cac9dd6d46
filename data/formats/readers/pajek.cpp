// Pajek networks: `*Vertices n`, then sections of arcs and edges as pairs, lists or a matrix.

#include "data/formats/format.h"

namespace drbc::formats {
namespace {

/// In lower case and without its star. Empty if `line` opens no section.
std::string take_section_name(std::string_view& line) {
  if (!line.starts_with('*')) return {};
  line.remove_prefix(1);
  return folded(take_word(line));
}

class PajekReader {
 public:
  PajekReader(std::string_view text, GraphDraft& draft) : text_(text), draft_(draft) {}

  void read() {
    std::string_view line = take_content_line(text_, '%');
    std::string section = take_section_name(line);
    if (section == "network") section = take_section_name(line = take_content_line(text_, '%'));
    if (section != "vertices") throw TextError(line.data(), "expected *Vertices");
    read_vertices(line);

    while (!(line = take_content_line(text_, '%')).empty()) {
      section = take_section_name(line);
      const Direction direction =
          section.starts_with("arcs") ? Direction::directed : Direction::undirected;
      if (section == "arcs" || section == "edges") {
        read_pairs(direction);
      } else if (section == "arcslist" || section == "edgeslist") {
        read_lists(direction);
      } else if (section == "matrix") {
        read_matrix();
      } else if (section == "network") {
        return draft_.remark("later networks skipped");
      } else if (is_one_of(section,
                           {{"partition", "vector", "permutation", "cluster", "hierarchy"}})) {
        return;
      } else {
        throw TextError(line.data(), "the section {} does not belong here", excerpt(section));
      }
    }
  }

 private:
  /// Empty at the end of the section.
  std::string_view take_section_line() {
    std::string_view rest = text_;
    const std::string_view line = take_content_line(rest, '%');
    if (line.starts_with('*')) return line.substr(0, 0);
    text_ = rest;
    return line;
  }

  void read_vertices(std::string_view line) {
    nodes_ = take_count(line, "the number of vertices");
    first_mode_ = line.empty() ? 0 : take_count(line, "the size of the first mode");
    if (first_mode_ > nodes_) throw TextError(line.data(), "the first mode has too many vertices");
    if (first_mode_ == nodes_) first_mode_ = 0;
    draft_.add_numbered_nodes(nodes_, line.data());
    while (!(line = take_section_line()).empty()) {
      const Key node = take_node_number(line, nodes_);
      skip_spaces(line);
      const bool is_quoted = line.starts_with('"');
      draft_.set_label(node - 1,
                       is_quoted ? line.substr(1, line.find('"', 1) - 1) : take_word(line));
    }
  }

  /// Pajek's default weight is 1.
  void add_edge(Edge edge, Direction direction, std::string_view weight) {
    const bool needs_default = weight.empty() && !draft_.lengths().column().empty();
    draft_.add_edge(edge, weight.data(), needs_default ? "1" : weight);
    draft_.set_edge_direction(draft_.edge_count() - 1, direction);
  }

  void read_pairs(Direction direction) {
    for (std::string_view line; !(line = take_section_line()).empty();) {
      const Edge edge{take_node_number(line, nodes_), take_node_number(line, nodes_)};
      add_edge(edge, direction, take_word(line));
    }
  }

  void read_lists(Direction direction) {
    for (std::string_view line; !(line = take_section_line()).empty();) {
      const Key source = take_node_number(line, nodes_);
      while (!line.empty()) {
        const Key target = take_node_number(line, nodes_);
        add_edge({source, target}, direction, take(line, 0));
      }
    }
  }

  /// In a two-mode network the rows are the first mode and the columns the second.
  void read_matrix() {
    const Direction direction = first_mode_ > 0 ? Direction::undirected : Direction::directed;
    std::string_view line;
    for (Key row = 1; row <= (first_mode_ > 0 ? first_mode_ : nodes_); ++row) {
      for (Key column = first_mode_ + 1; column <= nodes_; ++column) {
        if (line.empty()) line = take_section_line();
        if (line.empty()) throw TextError(line.data(), "the matrix ends in its row {}", row);
        const std::string_view value = take_word(line);
        if (is_matrix_edge(value)) add_edge({row, column}, direction, value);
      }
    }
    if (line.empty()) line = take_section_line();
    if (!line.empty()) throw TextError(line.data(), "the matrix is larger than *Vertices declares");
  }

  std::string_view text_;
  GraphDraft& draft_;
  std::uint64_t nodes_ = 0;
  std::uint64_t first_mode_ = 0;
};

bool recognizes(const TextFile& file) {
  std::string_view text = file.text();
  std::string_view line = take_content_line(text, '%');
  return is_one_of(take_section_name(line), {{"vertices", "network"}});
}

void read(const TextFile& file, GraphDraft& draft) { PajekReader(file.text(), draft).read(); }

}  // namespace

Format pajek_format() { return {"pajek", recognizes, read}; }

}  // namespace drbc::formats
