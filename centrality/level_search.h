#pragma once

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
  static constexpr std::size_t kSpareFeeders = 32;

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
  /// Goes back over the last `spread`, so a visit is fed by its successors.
  void retrace(Ways ways, const Context& context, const Listener& listen);

  [[nodiscard]] std::size_t levels() const { return levels_.size(); }
  /// The nodes that any source reaches, sources included.
  [[nodiscard]] std::span<const Node> reached() const { return {reached_.data(), reached_count_}; }

 private:
  /// A level's places in `visits_`. Its sources come last.
  struct Level {
    std::size_t begin;
    std::size_t sources;
    std::size_t end;
  };

  [[nodiscard]] std::span<Visit> visits(std::size_t begin, std::size_t end) {
    return {visits_.data() + begin, end - begin};
  }
  void reset(const Adjacency& rows);
  std::span<const Node> list_unfinished(Node node_count);
  std::span<const Node> list_targets(const Adjacency& out, std::span<const Visit> frontier);
  void visit_candidates(const Adjacency& in, std::span<const Node> candidates,
                        const Context& context, const Listener& listen);
  void move_front(std::span<const Visit> from, std::span<const Visit> to);

  /// The lanes that have a source.
  Mask all_ = 0;
  /// For each node: the lanes that have visited it, and those that did on the last level.
  Buffer<Mask> seen_;
  Buffer<Mask> front_;
  Buffer<Node> candidates_;
  Buffer<std::uint8_t> is_candidate_;
  Buffer<Node> feeders_;
  Buffer<Node> reached_;
  std::size_t reached_count_ = 0;
  Buffer<Visit> visits_;
  std::size_t visit_count_ = 0;
  std::vector<Level> levels_;
};

}  // namespace drbc
