#include "train/lesson.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "centrality/exact.h"
#include "centrality/probing.h"
#include "model/features.h"
#include "model/guidance.h"

namespace drbc {
namespace {

constexpr Node kSmallestBlock = 8;
/// Stands for zero under a logarithm.
constexpr double kNothing = 1e-20;

}  // namespace

Lesson::Lesson(const LabelledGraph& labelled, const TrainingConfig& config, const Context& context)
    : config_(config) {
  if (config.architecture.is_guided()) {
    label_largest_block(labelled, context);
  } else if (labelled.graph.node_count() > 2) {
    label_whole_graph(labelled, context);
  }
  best_first_.resize(size());
  std::iota(best_first_.begin(), best_first_.end(), Node{0});
  std::ranges::stable_sort(best_first_, std::greater{}, [&](Node node) { return targets_[node]; });
}

void Lesson::label_whole_graph(const LabelledGraph& labelled, const Context& context) {
  fixed_input_ =
      std::make_shared<NetworkInput>(ranking_input(labelled.graph, config_.architecture, context));
  for (const double score : labelled.betweenness) {
    const double normalized = score / labelled.graph.pairs_of_others();
    targets_.push_back(static_cast<float>(std::log(normalized + config_.loss.label_offset)));
  }
}

void Lesson::label_largest_block(const LabelledGraph& labelled, const Context& context) {
  Decomposition parts = decompose(labelled.graph, context);
  if (parts.blocks.empty() || parts.blocks.front().graph.node_count() < kSmallestBlock) return;
  add_exact_betweenness(std::span(parts.blocks).subspan(1), parts.separated, context);
  block_ = std::move(parts.blocks.front());
  for (const Node node : block_.nodes) {
    targets_.push_back(static_cast<float>(std::log(labelled.betweenness[node] + kScoreOffset)));
    outside_.push_back(static_cast<float>(std::log(parts.separated[node] + kNothing)));
  }
}

void Lesson::add_probes(Example& example, Random& random, const Context& context) const {
  const Range range = config_.loss.probes;
  const double effort = std::exp(random.uniform(std::log(range.low), std::log(range.high)));
  const std::size_t count =
      std::min(affordable_probes(block_, std::llround(effort), context),
               static_cast<std::size_t>(kMostProbed * static_cast<double>(size())));
  const Probes probes = draw_probes(block_, count, random);
  Guidance guidance = prepare_guidance(block_, probes, measure_probes(block_, probes, context),
                                       config_.architecture, context);
  example.input = std::make_shared<NetworkInput>(std::move(guidance.input));
  example.baselines = std::move(guidance.baselines);
  example.freedoms = std::move(guidance.freedoms);
  example.outside = outside_;
}

void Lesson::add_loss_terms(Example& example, Random& random) const {
  const LossConfig& loss = config_.loss;
  const auto shares = static_cast<double>(loss.top_percents.size() * config_.optimizer.batch);
  const auto pairs_per_top = static_cast<std::size_t>(
      std::ceil(loss.pairs_per_node * static_cast<double>(size()) / loss.top_percents.size()));
  example.pair_weight = static_cast<float>(1 / (shares * static_cast<double>(pairs_per_top)));
  if (config_.architecture.is_guided()) example.node_weights.assign(size(), 0);
  for (const int percent : loss.top_percents) {
    const auto top = std::span(best_first_).first(std::max<std::size_t>(2, size() * percent / 100));
    for (std::size_t pair = 0; pair < pairs_per_top; ++pair) {
      example.pairs.push_back({top[random.below(top.size())], top[random.below(top.size())]});
    }
    if (example.node_weights.empty()) continue;
    const auto weight = static_cast<float>(loss.error_weight / (shares * top.size()));
    for (const Node node : top) example.node_weights[node] += weight;
  }
}

Example Lesson::pose(Random& random, const Context& context) const {
  Example example{.input = fixed_input_, .targets = targets_};
  if (config_.architecture.is_guided()) add_probes(example, random, context);
  return example;
}

}  // namespace drbc
