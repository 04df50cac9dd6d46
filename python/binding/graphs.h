#pragma once

#include "data/formats/node_names.h"
#include "graph/graph.h"
#include "python/binding/job.h"

namespace drbc::python {

/// A graph with what Python calls its nodes.
struct PythonGraph {
  Graph graph = {};
  /// The caller's own objects, in a sequence, or None.
  nb::object labels = nb::none();
  /// For a graph from a file. With neither, a node is its number.
  std::optional<NodeNames> names = {};

  [[nodiscard]] nb::object label(Node node) const;
};

/// Binds the class `Graph` and the functions that make one.
void bind_graphs(nb::module_& module);

}  // namespace drbc::python
