#include "data/formats/edge_list_writer.h"

#include <fmt/compile.h>

#include <array>

namespace drbc {

std::string format_edge_list(const Graph& graph, const Context& context) {
  constexpr std::size_t kLongestLength = 24;
  const std::size_t longest_line = 2 * (fmt::formatted_size("{}", graph.node_count()) + 1) +
                                   (graph.weighted() ? kLongestLength + 1 : 0);
  // The text never moves, and room that stays unused is never touched.
  std::string text;
  text.reserve(longest_line * (graph.edge_count() + graph.node_count()));

  // Appending a block costs far less than appending each of its lines.
  std::array<char, 16 << 10> block;
  char* end = block.data();
  const auto write = [&](Node source, Node target, double length) {
    end = fmt::format_to(end, FMT_COMPILE("{} {}"), source, target);
    if (graph.weighted()) end = fmt::format_to(end, FMT_COMPILE(" {}"), length);
    *end++ = '\n';
    if (end - block.data() + longest_line <= block.size()) return;
    context.check_stop();
    text.append(block.data(), end);
    end = block.data();
  };
  const Adjacency& out = graph.out();
  for (const Node source : graph.nodes()) {
    if (out.degree(source) == 0 && graph.in().degree(source) == 0) write(source, source, 1);
    for (const Arc arc : out.arcs(source)) {
      const Node target = out.targets[arc];
      if (graph.directed() || source < target) write(source, target, out.length(arc));
    }
  }
  text.append(block.data(), end);
  return text;
}

}  // namespace drbc
