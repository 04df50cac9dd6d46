#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "centrality/estimate.h"
#include "graph/context.h"

namespace drbc {

/// How many nodes to list: a count or a share of the graph.
class Top {
 public:
  /// Every node.
  Top() = default;
  explicit Top(std::size_t count) : count_(count) {}
  /// Takes "20", "0.5%" or "all". Throws `UsageError` for anything else.
  static Top parse(std::string_view text);

  /// A share is rounded up.
  [[nodiscard]] std::size_t of(std::size_t node_count) const;

 private:
  std::size_t count_ = kMaxNodes;
  double percent_ = 100;
};

/// Notes how much of `top` is likely to be right, unless the scores are exact or only give an
/// order. `top` is best first, and if it holds every node its best 1% is judged.
void note_trust(const Estimate& estimate, std::span<const Node> top, const Context& context);

}  // namespace drbc
