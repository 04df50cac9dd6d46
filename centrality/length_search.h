#pragma once

#include "centrality/bucket_queue.h"
#include "centrality/path_dag.h"

namespace drbc {

/// Routes count as equally long if they differ by less than this share of their length.
inline constexpr double kLengthTolerance = 2e-10;

/// Dijkstra's search from one source. Owns its scratch space, so keep one for each thread.
class LengthSearch {
 public:
  using Dag = PathDag<Link, double, 1>;

  Dag run(const Adjacency& rows, Node source);

 private:
  std::size_t keep_shortest(std::size_t link_count, double shortest_arc);

  Buffer<double> distances_;
  Buffer<Node> settled_;
  BucketQueue queue_;
  Buffer<Link> links_;
  /// The length of the route that ends with each link.
  Buffer<double> routes_;
};

}  // namespace drbc
