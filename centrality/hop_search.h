#pragma once

#include <cstdint>

#include "centrality/path_dag.h"

namespace drbc {

/// Breadth-first search from one source. Owns its scratch space, so keep one for each thread.
class HopSearch {
 public:
  using Dag = PathDag<Link, std::int32_t, 1>;

  /// Ignores lengths.
  Dag run(const Adjacency& rows, Node source);

 private:
  Buffer<std::int32_t> hops_;
  Buffer<Node> queue_;
  Buffer<Link> links_;
  std::size_t reached_ = 0;
};

}  // namespace drbc
