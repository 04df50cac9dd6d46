#pragma once

#include <span>

#include "data/formats/name_table.h"
#include "data/formats/node_names.h"
#include "graph/builder.h"
#include "graph/context.h"

namespace drbc::formats {

/// Turns the keys of `edges` and `declared` into nodes, and returns those nodes' names. It takes
/// five bytes for each whole number up to the largest key that is one.
NodeNames number_nodes(const NameTable& table, std::span<Edge> edges, std::span<Key> declared,
                       const Context& context);

}  // namespace drbc::formats
