#pragma once

#include <span>

#include "centrality/blocks.h"
#include "centrality/hierarchy.h"
#include "centrality/source.h"

namespace drbc {

enum class Heading { along_arcs, against_arcs };

/// The shortest paths from some sources of a block.
struct Sweep {
  const Block& block;
  /// Null if the block has none.
  const Hierarchy* hierarchy = nullptr;
  Heading heading = Heading::along_arcs;
  std::span<const Source> sources = {};

  [[nodiscard]] Ways ways() const {
    const Graph& graph = block.graph;
    return heading == Heading::along_arcs ? Ways{graph.out(), graph.in()}
                                          : Ways{graph.in(), graph.out()};
  }

  /// The same sweep from at most `count` of its sources.
  [[nodiscard]] Sweep part(std::size_t first, std::size_t count) const {
    return {block, hierarchy, heading,
            sources.subspan(first, std::min(count, sources.size() - first))};
  }
};

}  // namespace drbc
