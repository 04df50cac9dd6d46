#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "centrality/blocks.h"
#include "centrality/fixed_sum.h"
#include "centrality/hierarchy.h"
#include "centrality/source.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

/// The betweenness of every node, by Brandes' algorithm in O(nm) time. End points are left out, and
/// an undirected graph counts each unordered pair once.
std::vector<double> exact_betweenness(const Graph& graph, const Context& context = {});

/// A rough time for `exact_betweenness` on two cores, from the graph's size alone.
double exact_seconds(const Graph& graph);

/// One of `count` near-equal parts of some work.
struct Share {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// The exact work on some blocks, cut into batches that may run in any order and anywhere: their
/// totals add up to the same bits. The blocks must outlive the job.
class ExactJob {
 public:
  explicit ExactJob(std::span<const Block> blocks, const Context& context = {});

  [[nodiscard]] std::size_t batch_count() const { return batches_.size(); }
  /// Roughly in proportion to the time that batches [begin, end) take.
  [[nodiscard]] double work(std::size_t begin, std::size_t end) const;
  /// The sources of all batches, as nodes of the whole graph.
  [[nodiscard]] std::vector<Node> source_order() const;
  /// How many batches it takes to keep the context's device busy.
  static std::size_t batches_at_once(const Context& context);

  /// Adds a share of batches [begin, end) to `totals`, which has an entry for each node of the
  /// whole graph.
  void run(std::size_t begin, std::size_t end, std::span<FixedSum> totals, const Context& context,
           Share share = {}) const;

 private:
  struct Batch {
    const Block* block;
    const Hierarchy* hierarchy;
    std::size_t first_source;
    std::size_t source_count;
  };

  [[nodiscard]] std::span<const Source> sources_of(const Batch& batch) const {
    return std::span(sources_).subspan(batch.first_source, batch.source_count);
  }
  static double work_of(std::span<const Batch> batches);

  /// Takes batches of one block, and returns those that it had to leave to the CPU.
  std::vector<Batch> run_on_gpu(std::span<const Batch> batches, std::span<FixedSum> totals,
                                const Context& context) const;
  void run_on_cpu(std::span<const Batch> batches, std::span<FixedSum> totals,
                  const Context& context) const;

  /// One for each block that has any.
  std::deque<Hierarchy> hierarchies_;
  std::vector<Source> sources_;
  std::vector<Batch> batches_;
};

/// Adds the betweenness that nodes have inside `blocks` to their `scores`.
void add_exact_betweenness(std::span<const Block> blocks, std::span<double> scores,
                           const Context& context);

}  // namespace drbc
