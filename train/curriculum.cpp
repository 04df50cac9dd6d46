#include "train/curriculum.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/error.h"
#include "graph/parallel.h"
#include "model/predict.h"

namespace drbc {
namespace {

/// Each use of randomness has its own stream of the config's seed.
enum class Stream { training_graphs = 1, validation_graphs, order, probes, pairs };

std::uint64_t seed_for(const TrainingConfig& config, Stream stream) {
  return Random(config.seed, static_cast<std::uint64_t>(stream))();
}

std::vector<LabelledGraph> load(const GraphSource& source, std::uint64_t seed,
                                const std::filesystem::path& cache, const Context& context) {
  std::vector<LabelledGraph> graphs = generate_labelled(source.recipes, seed, cache, context);
  if (!source.folder.empty()) {
    std::ranges::move(read_data_set(source.folder, source.read_options, context, cache),
                      std::back_inserter(graphs));
  }
  return graphs;
}

/// Training graphs are too small to fill a GPU one at a time, so cores prepare them side by side.
Context one_core(const Context& context) {
  Context core = context.serial();
  core.device = Device::cpu;
  return core;
}

}  // namespace

Curriculum::Curriculum(const TrainingConfig& config, const std::filesystem::path& label_cache,
                       const Context& context)
    : config_(config) {
  Context cores = context;
  cores.device = Device::cpu;
  training_ = load(config.training, seed_for(config, Stream::training_graphs), label_cache, cores);
  validation_ =
      load(config.validation, seed_for(config, Stream::validation_graphs), label_cache, cores);
  if (config.validation.empty() && training_.size() > 1) {
    std::vector<LabelledGraph> all = std::exchange(training_, {});
    for (std::size_t at = 0; at < all.size(); ++at) {
      (at % 10 == 1 ? validation_ : training_).push_back(std::move(all[at]));
    }
  }
  lessons_.resize(training_.size());
  parallel_for(training_.size(), context, [&](std::size_t at, int /*worker*/) {
    lessons_[at] = std::make_unique<Lesson>(training_[at], config, one_core(context));
  });
  std::erase_if(lessons_, [](const auto& lesson) { return lesson->size() == 0; });
  if (lessons_.empty()) {
    throw Error("the training graphs are too small or too simple to learn from");
  }
  posed_.resize(lessons_.size());
}

std::vector<Example> Curriculum::batch(std::int64_t step, const Context& context) {
  struct Draw {
    std::size_t lesson;
    std::size_t generation;
  };
  const std::size_t size = config_.optimizer.batch;
  const std::size_t first = static_cast<std::size_t>(step) * size;
  std::vector<Draw> draws;
  std::vector<std::size_t> order(lessons_.size());
  for (std::size_t draw = first; draw < first + size; ++draw) {
    const std::size_t pass = draw / order.size();
    if (draw == first || draw % order.size() == 0) {
      std::iota(order.begin(), order.end(), 0);
      Random(seed_for(config_, Stream::order), pass).shuffle(order);
    }
    draws.push_back({order[draw % order.size()], 1 + pass / config_.loss.probe_reuse});
  }
  // Largest first, so that threads finish together.
  std::ranges::stable_sort(draws, std::greater{},
                           [&](const Draw& draw) { return lessons_[draw.lesson]->size(); });

  std::vector<Example> examples(size);
  parallel_for(size, context, [&](std::size_t at, int /*worker*/) {
    const auto [lesson, generation] = draws[at];
    Random random(seed_for(config_, Stream::probes), generation * order.size() + lesson);
    examples[at] = posed_[lesson].generation == generation
                       ? posed_[lesson].example
                       : lessons_[lesson]->pose(random, one_core(context));
  });
  for (std::size_t at = 0; at < size; ++at) {
    posed_[draws[at].lesson] = {examples[at], draws[at].generation};
  }
  parallel_for(size, context, [&](std::size_t at, int /*worker*/) {
    Random random(seed_for(config_, Stream::pairs), first + at);
    lessons_[draws[at].lesson]->add_loss_terms(examples[at], random);
  });
  return examples;
}

Metrics Curriculum::validate(const Model& model, const Context& context) const {
  const std::vector<LabelledGraph>& graphs = validation_.empty() ? training_ : validation_;
  const Range probes = config_.loss.probes;
  const SamplingOptions sampling{.probes =
                                     static_cast<std::size_t>(std::sqrt(probes.low * probes.high))};
  std::vector<Metrics> metrics(graphs.size());
  parallel_for(graphs.size(), context, [&](std::size_t at, int /*worker*/) {
    const Estimate estimate = predict(model, graphs[at].graph, sampling, one_core(context));
    metrics[at] = measure(estimate.scores, graphs[at].betweenness);
  });
  return mean_of(metrics);
}

}  // namespace drbc
