#include "centrality/exact.h"

#include <algorithm>
#include <memory>

#include "centrality/cuda/engine.h"
#include "centrality/source_order.h"
#include "centrality/sweeper.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

/// Less work than this, in sources times arcs, does not repay starting a thread.
constexpr double kLeastParallelWork = 2e5;

}  // namespace

ExactJob::ExactJob(std::span<const Block> blocks, const Context& context) {
  for (const Block& block : blocks) {
    const Graph& graph = block.graph;
    const std::size_t pairs = std::size_t{graph.node_count()} * (graph.node_count() - 1);
    if (graph.arc_count() == pairs && !graph.weighted()) continue;
    const std::size_t first = sources_.size();
    // An undirected graph meets each pair from both of its ends.
    const double share = graph.directed() ? 1 : 0.5;
    const bool is_mesh = !graph.directed() && !block.is_small_world();
    for (const Node node :
         is_mesh ? order_in_balls(graph.out(), kExactBatch) : order_by_nearness(block)) {
      if (graph.out().degree(node) == 0) continue;
      sources_.push_back({.node = node,
                          .weight = share * block.weights[node],
                          .remoteness = static_cast<float>(block.depths[node])});
    }
    const Hierarchy* hierarchy = nullptr;
    if (auto built = build_hierarchy(block, sources_.size() - first, context)) {
      hierarchy = &hierarchies_.emplace_back(std::move(*built));
    }
    for (std::size_t source = first; source < sources_.size(); source += kExactBatch) {
      batches_.push_back(
          {&block, hierarchy, source, std::min(kExactBatch, sources_.size() - source)});
    }
  }
}

double ExactJob::work(std::size_t begin, std::size_t end) const {
  return work_of(std::span(batches_).subspan(begin, end - begin));
}

double ExactJob::work_of(std::span<const Batch> batches) {
  double work = 0;
  for (const Batch& batch : batches) work += batch.source_count * batch.block->graph.arc_count();
  return work;
}

std::vector<Node> ExactJob::source_order() const {
  std::vector<Node> order;
  for (const Batch& batch : batches_) {
    for (const Source& source : sources_of(batch)) order.push_back(batch.block->nodes[source.node]);
  }
  return order;
}

std::size_t ExactJob::batches_at_once(const Context& context) {
  return context.device == Device::cuda ? kCudaBatches : context.threads;
}

void ExactJob::run(std::size_t begin, std::size_t end, std::span<FixedSum> totals,
                   const Context& context, Share share) const {
  // Batches are dealt out in turn, since their cost drifts. A GPU wants its own close together.
  const std::size_t hand = context.device == Device::cuda ? kCudaBatches : 1;
  std::vector<Batch> for_cpu;
  std::vector<Batch> for_gpu;
  for (std::size_t at = begin; at < end; ++at) {
    if ((at - begin) / hand % share.count != share.index) continue;
    (suits_cuda(*batches_[at].block, context) ? for_gpu : for_cpu).push_back(batches_[at]);
  }

  std::size_t done = 0;
  Context counted = context.silent();
  counted.on_progress = [&](const Progress& part) {
    const std::size_t by_all = begin + (done + part.done) * share.count;
    context.report({"exact scores", std::min(by_all, end), batch_count()});
  };
  for (auto first = for_gpu.begin(); first != for_gpu.end();) {
    const auto last = std::find_if(first, for_gpu.end(),
                                   [&](const Batch& batch) { return batch.block != first->block; });
    const std::vector<Batch> left_over = run_on_gpu({first, last}, totals, counted);
    for_cpu.insert(for_cpu.end(), left_over.begin(), left_over.end());
    done += last - first - left_over.size();
    first = last;
  }
  if (!for_cpu.empty()) run_on_cpu(for_cpu, totals, counted);
  context.report({"exact scores", end, batch_count()});
}

auto ExactJob::run_on_gpu(std::span<const Batch> batches, std::span<FixedSum> totals,
                          const Context& context) const -> std::vector<Batch> {
  const Block& block = *batches.front().block;
  std::vector<Source> sources;
  for (const Batch& batch : batches)
    std::ranges::copy(sources_of(batch), std::back_inserter(sources));
  std::vector<Batch> left_over;
  for (const std::span<const Source> batch :
       cuda_engine().add_dependencies({block, block.graph.out(), sources}, totals, context)) {
    left_over.push_back(batches[(batch.data() - sources.data()) / kExactBatch]);
  }
  return left_over;
}

void ExactJob::run_on_cpu(std::span<const Batch> batches, std::span<FixedSum> totals,
                          const Context& context) const {
  Context team = fit_sweepers_in_memory(*batches.front().block, context);
  if (work_of(batches) < kLeastParallelWork) team.threads = 1;

  struct Worker {
    std::unique_ptr<Sweeper> sweeper;
    Buffer<FixedSum> totals;
  };
  std::vector<Worker> workers(team.threads);
  parallel_for(batches.size(), team, [&](std::size_t item, int index) {
    Worker& worker = workers[index];
    if (!worker.sweeper)
      worker = {make_sweeper(), Buffer<FixedSum>(index == 0 ? 0 : totals.size())};
    if (index == 0) context.report({"batches", item, batches.size()});
    const Batch& batch = batches[item];
    worker.sweeper->add_dependencies(
        {*batch.block, batch.hierarchy, Heading::along_arcs, sources_of(batch)},
        index == 0 ? totals : worker.totals, context);
  });
  for (const Worker& worker : workers) {
    for (std::size_t node = 0; node < worker.totals.size(); ++node) {
      totals[node].add(worker.totals[node]);
    }
  }
}

void add_exact_betweenness(std::span<const Block> blocks, std::span<double> scores,
                           const Context& context) {
  const ExactJob job(blocks, context);
  if (job.batch_count() == 0) return;
  Buffer<FixedSum> totals(scores.size());
  job.run(0, job.batch_count(), totals, context);
  for (std::size_t node = 0; node < scores.size(); ++node) scores[node] += totals[node].value();
}

std::vector<double> exact_betweenness(const Graph& graph, const Context& context) {
  Decomposition parts = decompose(graph, context);
  add_exact_betweenness(parts.blocks, parts.separated, context);
  return std::move(parts.separated);
}

double exact_seconds(const Graph& graph) {
  // Leaves are solved in closed form, and a directed search cannot start at a sink.
  const Node least_degree = graph.directed() ? 1 : 2;
  const auto sources = static_cast<double>(std::ranges::count_if(
      graph.nodes(), [&](Node node) { return graph.out().degree(node) >= least_degree; }));
  const double nodes = graph.directed() ? graph.node_count() : sources;
  const auto arcs = static_cast<double>(graph.arc_count());
  const double nanoseconds = graph.weighted() ? 25 * nodes + 2 * arcs : 2 * nodes + 0.2 * arcs;
  return 1e-9 * sources * nanoseconds;
}

}  // namespace drbc
