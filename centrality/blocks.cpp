#include "centrality/blocks.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "centrality/search_forest.h"
#include "graph/builder.h"
#include "graph/parallel.h"

// In this file a node is its rank in the search forest, and a tree edge is named by its lower end.
// A block is labelled by its first tree edge, and its head is the upper end of that edge.

namespace drbc {
namespace {

constexpr std::size_t kNodesPerTask = 1 << 13;
constexpr Node kLookahead = 8;

/// The graph's arcs between ranks, with rows in no particular order.
Adjacency renumber(const Adjacency& rows, const SearchForest& forest, const Context& context) {
  Adjacency ranked{.offsets = Buffer<Arc>(rows.offsets.size(), 0),
                   .targets = Buffer<Node>(rows.targets.size()),
                   .lengths = Buffer<double>(rows.lengths.size())};
  for (Node rank = 0; rank < rows.node_count(); ++rank) {
    ranked.offsets[rank + 1] = ranked.offsets[rank] + rows.degree(forest.node_of_rank[rank]);
  }
  parallel_ranges(rows.node_count(), kNodesPerTask, context, [&](Node begin, Node end) {
    for (Node rank = begin; rank < end; ++rank) {
      if (rank + kLookahead < end) {
        __builtin_prefetch(rows.neighbors(forest.node_of_rank[rank + kLookahead]).data());
      }
      Arc copy = ranked.offsets[rank];
      for (const Arc arc : rows.arcs(forest.node_of_rank[rank])) {
        if (!rows.lengths.empty()) ranked.lengths[copy] = rows.lengths[arc];
        ranked.targets[copy++] = forest.rank_of_node[rows.targets[arc]];
      }
    }
  });
  return ranked;
}

/// Labels each tree edge with its biconnected component. Each other edge closes a cycle through
/// the tree, and all tree edges on a cycle share a component.
Buffer<Node> label_biconnected(const Adjacency& ranked, const Buffer<Node>& parents) {
  Buffer<Node> labels(parents.size());
  std::iota(labels.begin(), labels.end(), Node{0});
  const auto find = [&](Node edge) {
    while (labels[edge] != edge) edge = labels[edge] = labels[labels[edge]];
    return edge;
  };
  const std::size_t last_arc = ranked.targets.size() - 1;
  for (Node node = 0; node < ranked.node_count(); ++node) {
    for (const std::size_t arc : ranked.arcs(node)) {
      __builtin_prefetch(&labels[ranked.targets[std::min(arc + 4 * kLookahead, last_arc)]]);
      const Node other = ranked.targets[arc];
      // One test, since which of its three parts holds is hard to predict.
      if ((other > node) | (other == parents[node]) | (labels[other] == labels[node])) continue;
      // Climb from whichever side has the lower head, until the two sides meet.
      for (Node low = find(node), high = find(other); low != high;) {
        if (low < high) std::swap(low, high);
        low = labels[low] = parents[low] == parents[high] ? high : find(parents[low]);
      }
    }
  }
  for (Node& label : labels) label = labels[label];
  return labels;
}

/// Gives all edges of a tree one label.
Buffer<Node> label_components(const Buffer<Node>& parents) {
  Buffer<Node> labels(parents.size());
  for (Node node = 0, root = 0; node < parents.size(); ++node) {
    if (parents[node] == node) root = node;
    labels[node] = std::min(node, root + 1);
  }
  return labels;
}

void normalize_lengths(Buffer<double>& lengths) {
  if (lengths.empty()) return;
  // Powers of two scale without rounding. Two steps keep the sum finite.
  const auto divide_by_about = [&](double unit) {
    const int exponent = std::ilogb(unit);
    for (double& length : lengths) {
      length = std::max(std::scalbn(length, -exponent), std::numeric_limits<double>::min());
    }
  };
  divide_by_about(std::ranges::max(lengths));
  divide_by_about(std::reduce(lengths.begin(), lengths.end()) / lengths.size());
}

class Decomposer {
 public:
  Decomposer(const Graph& graph, const Context& context)
      : direction_(graph.direction()),
        forest_(grow_search_forest(graph)),
        ranked_(renumber(graph.out(), forest_, context)),
        labels_(graph.directed() ? label_components(forest_.parents)
                                 : label_biconnected(ranked_, forest_.parents)),
        places_(graph.node_count()),
        weights_(graph.node_count(), 1),
        below_head_(graph.node_count(), 0),
        tree_sizes_(graph.node_count()) {
    weigh_nodes();
    list_members();
  }

  [[nodiscard]] std::vector<double> count_separated_pairs() const {
    std::vector<double> separated(labels_.size(), 0);
    if (direction_ == Direction::directed) return separated;
    // Each block below a node is cut off from the parts counted before it.
    Buffer<std::uint64_t> pairs(labels_.size(), 0);
    Buffer<Node> counted(labels_.size());
    for (Node node = 0; node < labels_.size(); ++node) {
      counted[node] = tree_sizes_[node] - weights_[node];
      if (!is_label(node)) continue;
      const Node head = forest_.parents[node];
      pairs[head] += std::uint64_t{counted[head]} * below_head_[node];
      counted[head] += below_head_[node];
    }
    for (Node node = 0; node < labels_.size(); ++node) {
      separated[forest_.node_of_rank[node]] = static_cast<double>(pairs[node]);
    }
    return separated;
  }

  [[nodiscard]] std::vector<Block> build_blocks(const Context& context) const {
    std::vector<Node> labels;
    for (Node label = 0; label < labels_.size(); ++label) {
      if (members_.degree(label) >= 2) labels.push_back(label);
    }
    std::ranges::stable_sort(labels, std::greater{},
                             [&](Node label) { return members_.degree(label); });
    std::vector<Block> blocks(labels.size());
    if (blocks.empty()) return blocks;
    blocks[0] = build_block(labels[0], context);
    const Context serial = context.serial();
    parallel_ranges(blocks.size() - 1, 256, context, [&](std::size_t begin, std::size_t end) {
      for (std::size_t at = begin + 1; at <= end; ++at)
        blocks[at] = build_block(labels[at], serial);
    });
    return blocks;
  }

 private:
  [[nodiscard]] bool is_root(Node node) const { return forest_.parents[node] == node; }
  [[nodiscard]] bool is_label(Node node) const { return labels_[node] == node && !is_root(node); }

  void weigh_nodes() {
    const std::vector<Node>& starts = forest_.tree_starts;
    for (std::size_t tree = 1; tree < starts.size(); ++tree) {
      std::fill(tree_sizes_.begin() + starts[tree - 1], tree_sizes_.begin() + starts[tree],
                starts[tree] - starts[tree - 1]);
    }
    for (Node node = labels_.size(); node-- > 0;) {
      below_head_[labels_[node]] += weights_[node];
      if (is_label(node)) weights_[forest_.parents[node]] += below_head_[node];
    }
  }

  void list_members() {
    members_.offsets.assign(labels_.size() + 1, 0);
    for (Node node = 0; node < labels_.size(); ++node) {
      places_[node] = ++members_.offsets[labels_[node] + 1];
    }
    std::inclusive_scan(members_.offsets.begin(), members_.offsets.end(), members_.offsets.begin());
    members_.targets.resize(labels_.size());
    for (Node node = 0; node < labels_.size(); ++node) {
      members_.targets[members_.offsets[labels_[node]] + places_[node] - 1] = node;
    }
  }

  /// A node's number in a block, or `kNoNode`.
  [[nodiscard]] Node place_in(Node label, Node node) const {
    const Node outside = node == forest_.parents[label] ? 0 : kNoNode;
    return labels_[node] == label ? places_[node] : outside;
  }

  /// Calls `visit(target, arc)` for the arcs that leave a block's node and stay in the block.
  template <class Visit>
  void for_each_inner_arc(Node label, Node place, const Visit& visit) const {
    const Node head = forest_.parents[label];
    if (place == 0 && direction_ == Direction::undirected) {
      // A head may be in many blocks, so its arcs are found from the other end. In a breadth-first
      // tree its neighbours are its children, which come first.
      for (const Node child : members_.neighbors(label)) {
        if (forest_.parents[child] != head) break;
        const auto row = ranked_.neighbors(child);
        visit(places_[child],
              ranked_.offsets[child] + (std::ranges::find(row, head) - row.begin()));
      }
      return;
    }
    for (const Arc arc : ranked_.arcs(place == 0 ? head : members_.neighbors(label)[place - 1])) {
      const Node target = place_in(label, ranked_.targets[arc]);
      if (target != kNoNode) visit(target, arc);
    }
  }

  [[nodiscard]] Graph build_block_graph(Node label, const Context& context) const {
    const Node size = members_.degree(label) + 1;
    Adjacency rows{.offsets = Buffer<Arc>(size + 1, 0)};
    parallel_ranges(size, kNodesPerTask, context, [&](Node begin, Node end) {
      for (Node place = begin; place < end; ++place) {
        Arc degree = 0;
        for_each_inner_arc(label, place, [&](Node, Arc) { ++degree; });
        rows.offsets[place + 1] = degree;
      }
    });
    std::inclusive_scan(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());
    rows.targets.resize(rows.offsets.back());
    rows.lengths.resize(ranked_.lengths.empty() ? 0 : rows.offsets.back());
    parallel_ranges(size, kNodesPerTask, context, [&](Node begin, Node end) {
      Arc copy = rows.offsets[begin];
      for (Node place = begin; place < end; ++place) {
        for_each_inner_arc(label, place, [&](Node target, Arc arc) {
          if (!rows.lengths.empty()) rows.lengths[copy] = ranked_.lengths[arc];
          rows.targets[copy++] = target;
        });
      }
    });
    normalize_rows(rows, context);
    normalize_lengths(rows.lengths);
    return {std::move(rows), direction_};
  }

  [[nodiscard]] Block build_block(Node label, const Context& context) const {
    const Node size = members_.degree(label) + 1;
    Block block{.graph = build_block_graph(label, context),
                .nodes = Buffer<Node>(size),
                .weights = Buffer<double>(size),
                .parents = Buffer<Node>(size, 0),
                .depths = Buffer<Node>(size, 0)};
    block.nodes[0] = forest_.node_of_rank[forest_.parents[label]];
    block.weights[0] = tree_sizes_[label] - below_head_[label];
    for (const Node node : members_.neighbors(label)) {
      const Node place = places_[node];
      block.nodes[place] = forest_.node_of_rank[node];
      block.weights[place] = weights_[node];
      block.parents[place] = place_in(label, forest_.parents[node]);
      block.depths[place] = block.depths[block.parents[place]] + 1;
    }
    return block;
  }

  Direction direction_;
  SearchForest forest_;
  Adjacency ranked_;
  Buffer<Node> labels_;
  /// A node's number in the block of its tree edge, where the head is 0.
  Buffer<Node> places_;
  /// A node's weight in that block.
  Buffer<Node> weights_;
  /// By label: the total weight of the block's nodes other than its head.
  Buffer<Node> below_head_;
  Buffer<Node> tree_sizes_;
  /// By label: the block's nodes other than its head.
  Adjacency members_;
};

}  // namespace

Decomposition decompose(const Graph& graph, const Context& context) {
  const Decomposer decomposer(graph, context);
  return {.blocks = decomposer.build_blocks(context),
          .separated = decomposer.count_separated_pairs()};
}

}  // namespace drbc
