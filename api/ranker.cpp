#include <drbc/drbc.h>

#include "graph/builder.h"
#include "infer/order.h"
#include "infer/scorer.h"

namespace drbc {
namespace {

Context context_of(const RunOptions& run) {
  Context context{.threads = run.threads ? checked_threads(*run.threads) : available_cores(),
                  .device = parse_device(run.device),
                  .should_stop = run.should_stop};
  if (run.on_progress) {
    context.on_progress = [&run](const Progress& at) { run.on_progress(at.done, at.total); };
  }
  return context;
}

Graph graph_of(const GraphView& view, const Context& context) {
  EdgeList list{.node_count = view.node_count,
                .direction = view.directed ? Direction::directed : Direction::undirected,
                .lengths = {view.lengths.begin(), view.lengths.end()}};
  list.edges.reserve(view.edges.size());
  for (const auto& [source, target] : view.edges) list.edges.push_back({source, target});
  return build_graph(list, context).graph;
}

}  // namespace

struct __attribute__((visibility("hidden"))) Ranker::Engine {
  Scorer scorer;

  [[nodiscard]] Estimate estimate(const GraphView& view, const RunOptions& run) const {
    const Context context = context_of(run);
    const Graph graph = graph_of(view, context);
    return scorer.score(graph, scorer.method_for(graph, context), context);
  }
};

Ranker::Ranker(const RankerOptions& options)
    : engine_(std::make_shared<Engine>(
          Scorer({.method = options.method,
                  .model = options.model,
                  .sampling = {options.probes, options.seed.value_or(kDefaultSeed)},
                  .normalize = options.normalize,
                  .intervals = options.intervals}))) {}

std::vector<double> Ranker::scores(const GraphView& graph, const RunOptions& run) const {
  return engine_->estimate(graph, run).scores;
}

std::vector<RankedNode> Ranker::rank(const GraphView& graph, std::size_t top,
                                     const RunOptions& run) const {
  const Estimate estimate = engine_->estimate(graph, run);
  std::vector<RankedNode> ranking;
  for (const Node node : best_nodes(estimate.scores, top)) {
    ranking.push_back({node, estimate.scores[node]});
    if (!engine_->scorer.options().intervals) continue;
    const auto [low, high] = estimate.interval(node);
    ranking.back().interval = {low, high};
  }
  return ranking;
}

}  // namespace drbc
