#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "centrality/source.h"
#include "graph/context.h"

namespace drbc {

/// Breadth-first search from 64 scattered sources, one for each bit of a mask. They cover most of a
/// shallow block on each of several levels, so nodes ask their neighbours, in order, and no list of
/// links is kept. Ignores lengths. Owns its scratch space, so keep one for each thread.
class LevelSearch {
 public:
  using Mask = std::uint64_t;
  static constexpr std::size_t kLanes = std::numeric_limits<Mask>::digits;
  /// A step's feeders may be read this far past their end, to fetch rows early.
  static constexpr std::size_t kSpareFeeders = 40;

  /// The lanes whose sources, other than the node itself, reach a node on one level.
  struct Visit {
    Mask lanes;
    Node node;
    Arc feeders_end;
  };

  /// Some visits of one level, and one after the other the neighbours that feed each: those that
  /// one of its lanes visited on the level handled before.
  struct Step {
    std::size_t level;
    std::span<const Visit> visits;
    const Node* feeders;
  };
  using Listener = std::function<void(const Step&)>;

  /// Goes out from the sources, so a visit is fed by its predecessors on shortest paths.
  void spread(Ways ways, std::span<const Source> sources, const Context& context,
              const Listener& listen);
  /// Goes back over the last `spread`, so a visit is fed by its successors. In a directed graph
  /// some nodes of earlier levels come with them.
  void retrace(Ways ways, const Context& context, const Listener& listen);

  [[nodiscard]] std::size_t levels() const { return level_ends_.size(); }
  /// In the order of their nodes.
  [[nodiscard]] std::span<Visit> visits_on(std::size_t level) {
    return {visits_.data() + (level == 0 ? 0 : level_ends_[level - 1]),
            visits_.data() + level_ends_[level]};
  }
  /// The nodes that any source reaches, sources included, in order.
  [[nodiscard]] Reached reached() const { return reached_; }

 private:
  /// The arcs that leave the last level, and those that enter the nodes that some lane still lacks.
  struct Outlook {
    std::size_t frontier_arcs = 0;
    std::size_t unfinished_arcs = 0;
  };

  [[nodiscard]] Mask seen(Node node) const {
    return seen_[0][node] | seen_[1][node] | seen_[2][node];
  }
  void reset(Node node_count);
  std::span<const Node> list_unfinished(Node node_count);
  std::span<const Node> list_targets(const Adjacency& out, std::span<const Visit> starting);
  void visit(Ways ways, std::span<const Node> candidates, const Context& context,
             const Listener& listen);
  void list_reached(Node node_count, std::span<const Source> sources);

  /// The lanes that have a source.
  Mask all_ = 0;
  /// For each node, the lanes that have visited it, by their level modulo 3. That is enough to tell
  /// a neighbour's level, so the masks never have to be cleared within a search.
  std::array<Buffer<Mask>, 3> seen_;
  Buffer<Node> candidates_;
  Buffer<std::uint8_t> is_candidate_;
  Buffer<Node> feeders_;
  Buffer<Visit> visits_;
  std::size_t visit_count_ = 0;
  std::vector<std::size_t> level_ends_;
  Outlook outlook_;
  Reached reached_;
};

}  // namespace drbc
