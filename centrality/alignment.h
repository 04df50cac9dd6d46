#pragma once

#include <span>

#include "centrality/source.h"
#include "graph/context.h"

namespace drbc {

/// Makes scattered sources run in step in a `LevelSearch`. A pilot search measures how remote each
/// is, and those that differ by whole hops are put side by side. `sources` must be in an order that
/// keeps close ones close.
void align_sources(Ways ways, std::span<Source> sources, const Context& context);

}  // namespace drbc
