// DIMACS: a line `p problem nodes edges`, then arcs `a u v [weight]` or edges `e u v [weight]`.

#include "data/formats/format.h"

namespace drbc::formats {
namespace {

bool recognizes(const TextFile& file) {
  std::string_view text = file.text();
  std::string_view line = take_content_line(text, 'c');
  return take_word(line) == "p" && !take_word(line).empty() && is_whole(take_word(line)) &&
         is_whole(take_word(line)) && line.empty();
}

void read(const TextFile& file, GraphDraft& draft) {
  std::string_view text = file.text();
  std::string_view line = take_content_line(text, 'c');
  const char* header = line.data();
  if (take_word(line) != "p") throw TextError(header, "expected a line such as \"p sp 4 5\"");
  if (take_word(line) == "sp") draft.set_default_direction(Direction::directed);
  const std::uint64_t nodes = take_count(line, "the number of nodes");
  const std::uint64_t edges = take_count(line, "the number of edges");
  draft.add_numbered_nodes(nodes, header);

  while (!(line = take_content_line(text, 'c')).empty()) {
    // The PACE challenges leave out the letter.
    const std::string_view kind = is_digit(line.front()) ? "e" : take_word(line);
    if (kind == "n" || kind == "v") continue;
    if (kind != "a" && kind != "e") {
      throw TextError(line.data(), "expected a line that opens with a, e or c, but found {}",
                      excerpt(kind));
    }
    const Edge edge{take_node_number(line, nodes), take_node_number(line, nodes)};
    draft.add_edge(edge, line.data(), take_word(line));
    draft.set_edge_direction(draft.edge_count() - 1,
                             kind == "a" ? Direction::directed : Direction::undirected);
  }
  // More is no fault: some files count a pair of opposite arcs once.
  if (draft.edge_count() < edges) {
    throw TextError(header, "declares {}, but the file ends after {}", counted(edges, "edge"),
                    draft.edge_count());
  }
}

}  // namespace

Format dimacs_format() { return {"dimacs", recognizes, read}; }

}  // namespace drbc::formats
