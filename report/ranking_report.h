#pragma once

#include <string>
#include <string_view>

#include "data/formats/read_graph.h"
#include "graph/context.h"
#include "infer/ranking_writer.h"

namespace drbc {

/// A page with the top nodes, their intervals and a drawing of how they connect. `name` is the
/// graph's.
std::string ranking_as_html(const Ranking& ranking, const NamedGraph& read, std::string_view name,
                            const Context& context = {});

}  // namespace drbc
