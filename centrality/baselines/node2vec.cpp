#include "centrality/baselines/node2vec.h"

#include <algorithm>
#include <cmath>

#include "centrality/baselines/skip_gram.h"

namespace drbc {
namespace {

constexpr double kFirstRate = 0.025;

/// Each node in proportion to its degree to the power 3/4, as word2vec draws its negatives.
std::vector<Node> noise_table(const Graph& graph) {
  std::vector<Node> table;
  for (const Node node : graph.nodes()) {
    const double degree = graph.out().degree(node) + graph.in().degree(node);
    table.insert(table.end(), std::lround(std::pow(degree, 0.75)), node);
  }
  return table;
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
  while (walk.size() < options.length && graph.out().degree(walk.back()) > 0) {
    const std::span<const Node> choices = graph.out().neighbors(walk.back());
    const Node next = choices[random.below(choices.size())];
    if (walk.size() == 1 || accepts(walk[walk.size() - 2], next)) walk.push_back(next);
  }
  return walk;
}

std::vector<float> node2vec(const Graph& graph, const Node2VecOptions& options,
                            const Context& context) {
  Random random(options.seed);
  std::vector<float> embeddings(graph.node_count() * kNode2VecDimensions);
  for (float& value : embeddings) value = random.uniform(-0.5, 0.5) / kNode2VecDimensions;
  Buffer<float> contexts(embeddings.size(), 0);
  const std::vector<Node> noise = noise_table(graph);
  const auto context_of = [&](Node node) { return &contexts[node * kNode2VecDimensions]; };

  std::vector<Node> starts(graph.nodes().begin(), graph.nodes().end());
  const std::size_t walks = options.per_node * starts.size();
  std::vector<Example> examples;
  for (std::size_t done = 0; done < walks; ++done) {
    if (done % starts.size() == 0) random.shuffle(starts);
    if (done % 1024 == 0) {
      context.check_stop();
      context.report({"node2vec", done, walks});
    }
    const float rate = kFirstRate * (walks - done) / walks;
    const std::vector<Node> walk =
        node2vec_walk(graph, starts[done % starts.size()], options, random);
    for (std::size_t at = 0; at < walk.size() && walk.size() > 1; ++at) {
      const std::size_t reach = 1 + random.below(options.window);
      examples.clear();
      for (std::size_t near = at - std::min(at, reach);
           near <= std::min(at + reach, walk.size() - 1); ++near) {
        if (near != at) examples.push_back({context_of(walk[near]), 1, rate});
      }
      // The whole window shares its negatives, which therefore count that many times.
      const float shared_rate = rate * examples.size();
      for (std::size_t negative = 0; negative < options.negatives; ++negative) {
        examples.push_back({context_of(noise[random.below(noise.size())]), 0, shared_rate});
      }
      skip_gram_step(&embeddings[walk[at] * kNode2VecDimensions], examples);
    }
  }
  return embeddings;
}

}  // namespace drbc
