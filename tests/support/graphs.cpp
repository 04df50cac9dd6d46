#include "tests/support/graphs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <string>

#include "graph/builder.h"
#include "graph/random.h"

namespace drbc::testing {

Graph sketch(std::string_view edges, Direction direction) {
  EdgeList list{.direction = direction};
  std::istringstream lines{std::string(edges)};
  for (std::string line; std::getline(lines, line, ';');) {
    std::istringstream fields(line);
    char source = 0;
    char target = 0;
    fields >> source >> target;
    list.edges.push_back({static_cast<Node>(source - 'a'), static_cast<Node>(target - 'a')});
    list.node_count = std::max<std::size_t>(list.node_count, std::max(source, target) - 'a' + 1);
    if (double length = 0; fields >> length) list.lengths.push_back(length);
  }
  return build_graph(list).graph;
}

Graph path(Node nodes) {
  EdgeList list{.node_count = nodes};
  for (Node node = 1; node < nodes; ++node) list.edges.push_back({node - 1, node});
  return build_graph(list).graph;
}

Graph star(Node leaves) {
  EdgeList list{.node_count = leaves + 1};
  for (Node leaf = 1; leaf <= leaves; ++leaf) list.edges.push_back({0, leaf});
  return build_graph(list).graph;
}

Graph grid(Node side) {
  EdgeList list{.node_count = side * side};
  for (Node node = 0; node < side * side; ++node) {
    if (node % side > 0) list.edges.push_back({node - 1, node});
    if (node >= side) list.edges.push_back({node - side, node});
  }
  return build_graph(list).graph;
}

Graph diamond_chain(Node diamonds, Direction direction) {
  EdgeList list{.node_count = 3 * diamonds + 1, .direction = direction};
  for (Node junction = 0; junction < 3 * diamonds; junction += 3) {
    for (const Node middle : {junction + 1, junction + 2}) {
      list.edges.push_back({junction, middle});
      list.edges.push_back({middle, junction + 3});
    }
  }
  return build_graph(list).graph;
}

Graph random_graph(const RandomShape& shape, std::uint64_t seed) {
  Random random(seed);
  EdgeList list{.node_count = shape.nodes, .direction = shape.direction};
  for (Node edge = 0; edge < shape.edges; ++edge) {
    list.edges.push_back({static_cast<Node>(random.below(shape.nodes)),
                          static_cast<Node>(random.below(shape.nodes))});
    if (shape.longest > 0) list.lengths.push_back(1.0 + random.below(shape.longest));
  }
  return build_graph(list).graph;
}

Graph random_streets(const RandomShape& shape, std::uint64_t seed) {
  Random random(seed);
  const auto side = static_cast<Node>(std::sqrt(shape.nodes));
  const std::array<Node, 5> steps{1, 1, side, side, side + 1};
  EdgeList list{.node_count = shape.nodes, .direction = shape.direction};
  for (Node edge = 0; edge < shape.edges; ++edge) {
    const Node step = steps.at(random.below(steps.size()));
    const auto node = static_cast<Node>(random.below(shape.nodes - step));
    if (step != side && (node + 1) % side == 0) continue;
    list.edges.push_back(random.below(2) == 0 ? Edge{node, node + step} : Edge{node + step, node});
    if (shape.longest > 0) list.lengths.push_back(1.0 + random.below(shape.longest));
  }
  return build_graph(list).graph;
}

}  // namespace drbc::testing
