#include "data/formats/edge_list_writer.h"

#include <fmt/compile.h>

#include <array>

namespace drbc {

std::string format_edge_list(const Graph& graph) {
  std::string text;
  const auto write = [&](Node source, Node target, double length) {
    std::array<char, 64> line;
    char* end = fmt::format_to(line.data(), FMT_COMPILE("{} {}"), source, target);
    if (graph.weighted()) end = fmt::format_to(end, FMT_COMPILE(" {}"), length);
    *end++ = '\n';
    text.append(line.data(), end);
  };
  const Adjacency& out = graph.out();
  for (const Node source : graph.nodes()) {
    if (out.degree(source) == 0 && graph.in().degree(source) == 0) write(source, source, 1);
    for (const Arc arc : out.arcs(source)) {
      const Node target = out.targets[arc];
      if (graph.directed() || source < target) write(source, target, out.length(arc));
    }
  }
  return text;
}

}  // namespace drbc
