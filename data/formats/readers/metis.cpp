// METIS: a header `nodes edges [fmt [ncon]]`, then one line for each node with its neighbours.

#include <boost/container_hash/hash.hpp>
#include <utility>

#include "data/formats/format.h"
#include "data/formats/table/rows.h"

namespace drbc::formats {
namespace {

struct Header {
  const char* where = nullptr;
  std::uint64_t nodes = 0;
  std::uint64_t edges = 0;
  /// How many sizes and weights of the node open each line.
  std::uint64_t node_values = 0;
  bool has_edge_weights = false;
};

Header take_header(std::string_view& text) {
  std::string_view line = take_content_line(text, '%');
  Header header{.where = line.data(),
                .nodes = take_count(line, "the number of nodes"),
                .edges = take_count(line, "the number of edges")};
  // The digits of fmt say whether there are node sizes, node weights and edge weights.
  const std::uint64_t flags = line.empty() ? 0 : take_count(line, "a format code");
  const std::uint64_t node_weights = line.empty() ? 1 : take_count(line, "a number of weights");
  if (flags > 111 || flags / 10 % 10 > 1 || flags % 10 > 1 || !line.empty()) {
    throw TextError(header.where, "is not a METIS header; for an edge list pass --format edgelist");
  }
  header.node_values = flags / 100 + flags / 10 % 10 * node_weights;
  header.has_edge_weights = flags % 10 == 1;
  return header;
}

/// Calls `visit(arc, weight)` for each neighbour, and throws unless the lists fit the header.
template <class Visit>
void for_each_arc(std::string_view text, const Header& header, const Visit& visit) {
  const boost::hash<std::pair<Key, Key>> hash;
  std::size_t asymmetry = 0;
  std::uint64_t arcs = 0;
  std::uint64_t loops = 0;
  // A blank line is a node with no edges, and editors may strip those at the end.
  for (Key node = 1; !text.empty();) {
    std::string_view line = trim(take_line(text));
    if (line.starts_with('%') || (line.empty() && node > header.nodes)) continue;
    if (node > header.nodes || arcs > 2 * header.edges) {
      throw TextError(line.data(), "goes on past the {} and {} that its METIS header declares",
                      counted(header.nodes, "node"), counted(header.edges, "edge"));
    }
    for (std::uint64_t i = 0; i < header.node_values; ++i) take_count(line, "a node's weight");
    for (; !line.empty(); ++arcs) {
      const Key neighbor = take_node_number(line, header.nodes);
      const std::string_view weight = header.has_edge_weights ? take_word(line) : take(line, 0);
      if (header.has_edge_weights && weight.empty()) {
        throw TextError(line.data(), "the last neighbour has no weight");
      }
      asymmetry += hash({node, neighbor}) - hash({neighbor, node});
      loops += neighbor == node;
      visit(Edge{node, neighbor}, weight);
    }
    ++node;
  }
  if (arcs > 2 * header.edges || arcs + loops < 2 * header.edges) {
    throw TextError(header.where, "declares {}, but the lists have {} and not twice as many",
                    counted(header.edges, "edge"), counted(arcs, "neighbour"));
  }
  if (asymmetry != 0) {
    throw TextError(nullptr, "lists an edge at only one of its ends, which METIS does not allow");
  }
}

void read(const TextFile& file, GraphDraft& draft) {
  std::string_view text = file.text();
  const Header header = take_header(text);
  draft.add_numbered_nodes(header.nodes, header.where);
  const bool both_ways = draft.options().direction == Direction::directed;
  for_each_arc(text, header, [&](Edge arc, std::string_view weight) {
    if (both_ways || arc.source <= arc.target) draft.add_edge(arc, weight.data(), weight);
  });
}

bool has_shape_of_edge_list(std::string_view text) {
  const std::vector<Row> rows = sample_rows(text, {});
  return !rows.empty() && std::ranges::all_of(rows, [&](const Row& row) {
    return row.width == rows[0].width && (row.width == 2 || row.width == 3);
  });
}

/// There is no signature, but an edge list soon fails to add up as METIS.
bool recognizes(const TextFile& file) {
  try {
    std::string_view text = file.text();
    const Header header = take_header(text);
    if (is_one_of(file.extension(), {{"graph", "metis"}}) && !has_shape_of_edge_list(text)) {
      return true;
    }
    for_each_arc(text, header, [](Edge, std::string_view) {});
    return header.edges > 0;
  } catch (const TextError&) {
    return false;
  }
}

}  // namespace

Format metis_format() { return {"metis", recognizes, read, TableOptions::overrule}; }

}  // namespace drbc::formats
