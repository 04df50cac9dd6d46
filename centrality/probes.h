#pragma once

#include <cstddef>
#include <vector>

#include "centrality/blocks.h"
#include "centrality/source.h"
#include "graph/context.h"
#include "graph/random.h"

namespace drbc {

/// Probing this share of a block costs about as much as solving it.
inline constexpr double kMostProbed = 0.8;

/// The sampled sources of one block. Their weights add up to 1.
struct Probes {
  std::vector<Source> forward;
  /// Searched against the arcs. Only a directed block has any.
  std::vector<Source> backward;
  /// A node's betweenness in the block is estimated by this times its `Moment::mean`.
  double scale = 0;

  [[nodiscard]] std::size_t size() const { return forward.size() + backward.size(); }
};

/// The effort when none is asked for.
std::size_t default_probes(const Block& block);

/// Draws about `count` sources in proportion to their weight, one from each stretch of the block.
Probes draw_probes(const Block& block, std::size_t count, Random& random);

/// The probes that `effort` buys. A directed block needs that many each way, and gets more still
/// if its searches end early.
std::size_t affordable_probes(const Block& block, std::size_t effort, const Context& context);

}  // namespace drbc
