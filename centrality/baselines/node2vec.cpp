#include "centrality/baselines/node2vec.h"

#include <algorithm>
#include <cmath>

#include "centrality/baselines/skip_gram.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

constexpr double kFirstRate = 0.025;
/// The length of all walks of a batch.
constexpr std::size_t kStepsPerBatch = 1 << 15;

/// Each node in proportion to its degree to the power 3/4, as word2vec draws its negatives.
std::vector<Node> noise_table(const Graph& graph) {
  std::vector<Node> table;
  for (const Node node : graph.nodes()) {
    const double degree = graph.out().degree(node) + graph.in().degree(node);
    table.insert(table.end(), std::lround(std::pow(degree, 0.75)), node);
  }
  return table;
}

/// The same for every seed, since a network that reads the embeddings learns their axes.
Buffer<float> first_embeddings(const Graph& graph) {
  Random random(kDefaultSeed);
  Buffer<float> embeddings(graph.node_count() * kNode2VecDimensions);
  for (float& value : embeddings) value = random.uniform(-0.5, 0.5) / kNode2VecDimensions;
  return embeddings;
}

/// The first node of each walk: all nodes, several times over, each time in a new order.
std::vector<Node> draw_starts(const Graph& graph, const Node2VecOptions& options) {
  Random random(options.seed);
  std::vector<Node> nodes(graph.nodes().begin(), graph.nodes().end());
  std::vector<Node> starts;
  for (std::size_t round = 0; round < options.per_node; ++round) {
    random.shuffle(nodes);
    starts.insert(starts.end(), nodes.begin(), nodes.end());
  }
  return starts;
}

void add_walk(std::span<const Node> walk, float rate, std::span<const Node> noise,
              const Node2VecOptions& options, Random& random, SkipGramBatch& batch) {
  if (walk.size() < 2) return;
  for (std::size_t at = 0; at < walk.size(); ++at) {
    const std::size_t reach = 1 + random.below(options.window);
    const std::size_t first = at - std::min(at, reach);
    const std::size_t last = std::min(at + reach, walk.size() - 1);
    batch.steps.push_back({walk[at], static_cast<std::uint32_t>(last - first), rate});
    for (std::size_t near = first; near <= last; ++near) {
      if (near != at) batch.others.push_back(walk[near]);
    }
    for (std::size_t negative = 0; negative < options.negatives; ++negative) {
      batch.others.push_back(noise[random.below(noise.size())]);
    }
  }
}

}  // namespace

std::vector<Node> node2vec_walk(const Graph& graph, Node start, const Node2VecOptions& options,
                                Random& random) {
  const double back = 1 / options.p;
  const double away = 1 / options.q;
  // Rejection needs no table for each edge, and most draws are settled without a look-up.
  const auto accepts = [&](Node previous, Node next) {
    const double bar = random.uniform(0, std::max({back, 1.0, away}));
    if (next == previous) return bar < back;
    if ((bar < 1) == (bar < away)) return bar < 1;
    return std::ranges::binary_search(graph.out().neighbors(previous), next) == (bar < 1);
  };
  std::vector<Node> walk{start};
  walk.reserve(options.length);
  while (walk.size() < options.length && graph.out().degree(walk.back()) > 0) {
    const std::span<const Node> choices = graph.out().neighbors(walk.back());
    const Node next = choices[random.below(choices.size())];
    if (walk.size() == 1 || accepts(walk[walk.size() - 2], next)) walk.push_back(next);
  }
  return walk;
}

Buffer<float> node2vec(const Graph& graph, const Node2VecOptions& options, const Context& context) {
  Buffer<float> embeddings = first_embeddings(graph);
  Buffer<float> contexts(embeddings.size(), 0);
  const std::vector<Node> noise = noise_table(graph);
  const std::vector<Node> starts = draw_starts(graph, options);

  const std::size_t per_batch = kStepsPerBatch / options.length + 1;
  std::vector<SkipGramBatch> batches(context.threads);
  const auto prepare = [&](std::size_t index, int worker) {
    const std::size_t first = index * per_batch;
    if (worker == 0) context.report({"node2vec", first, starts.size()});
    Random stream(options.seed, index);
    SkipGramBatch batch{.negatives = options.negatives};
    batch.others.reserve(per_batch * options.length * (2 * options.window + options.negatives));
    for (std::size_t done = first; done < std::min(first + per_batch, starts.size()); ++done) {
      const float rate = kFirstRate * (starts.size() - done) / starts.size();
      add_walk(node2vec_walk(graph, starts[done], options, stream), rate, noise, options, stream,
               batch);
    }
    batches[worker] = std::move(batch);
  };
  const auto train = [&](std::size_t /*index*/, int worker) {
    train_skip_gram(batches[worker], embeddings, contexts);
  };
  parallel_for_ordered((starts.size() + per_batch - 1) / per_batch, context, prepare, train);
  return embeddings;
}

}  // namespace drbc
