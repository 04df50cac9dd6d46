#include "graph/graph.h"

#include <numeric>
#include <utility>

namespace drbc {
namespace {

Adjacency transpose(const Adjacency& out) {
  Adjacency in{.offsets = Buffer<Arc>(out.offsets.size(), 0),
               .targets = Buffer<Node>(out.targets.size()),
               .lengths = Buffer<double>(out.lengths.size())};
  for (const Node target : out.targets) ++in.offsets[target];
  std::inclusive_scan(in.offsets.begin(), in.offsets.end(), in.offsets.begin());
  // Rows fill from their ends, so falling sources leave them sorted.
  for (Node source = out.node_count(); source-- > 0;) {
    for (const Arc arc : out.arcs(source)) {
      const Arc reversed = --in.offsets[out.targets[arc]];
      in.targets[reversed] = source;
      if (!out.lengths.empty()) in.lengths[reversed] = out.lengths[arc];
    }
  }
  return in;
}

}  // namespace

Graph::Graph(Adjacency out, Direction direction) : out_(std::move(out)), direction_(direction) {
  if (directed()) in_ = transpose(out_);
}

double Graph::pairs_of_others() const {
  const double others = node_count() - 1.0;
  return others < 2 ? 0 : others * (others - 1) / (directed() ? 1 : 2);
}

}  // namespace drbc
