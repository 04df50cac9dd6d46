#include "train/train.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

#include "graph/error.h"
#include "model/torch_module.h"
#include "train/curriculum.h"
#include "train/run_folder.h"

namespace drbc {
namespace {

using Clock = std::chrono::steady_clock;

Checkpoint starting_point(const TrainingConfig& config) {
  const Layout layout(config.architecture);
  Random random(config.seed);
  const std::vector<float> zeros(layout.parameter_count(), 0);
  return {.learner = {config.starting_parameters.empty()
                          ? initial_parameters(layout, config.optimizer.input_bias_scale, random)
                          : config.starting_parameters,
                      zeros, zeros}};
}

/// Of equal records the last counts, since it has trained the longest.
std::size_t best_of(const std::vector<TrainingRecord>& records) {
  return std::ranges::minmax_element(records, {}, &TrainingRecord::score).max - records.begin();
}

bool is_finished(const TrainingConfig& config, const Checkpoint& run) {
  if (run.records.empty()) return false;
  const std::int64_t since_best =
      run.records.end() - std::ranges::max_element(run.records, {}, &TrainingRecord::score) - 1;
  return run.learner.steps >= config.optimizer.steps ||
         (config.patience > 0 && since_best >= config.patience);
}

/// Trains up to the next validation, and returns its record without the metrics.
TrainingRecord train_stretch(const TrainingConfig& config, Curriculum& curriculum,
                             const Checkpoint& run, Learner& learner, const Context& context) {
  const OptimizerConfig& optimizer = config.optimizer;
  const std::int64_t first = run.learner.steps;
  TrainingRecord record{.step = std::min(first + config.validate_every, optimizer.steps)};
  const std::string status =
      run.records.empty()
          ? ""
          : fmt::format("top-1% {:.1f}, tau-b {:.1f}", 100 * run.records.back().validation.top1,
                        100 * run.records.back().validation.kendall_tau_b);
  // While a GPU takes one step, the cores are free to prepare the next.
  const auto prepare = [&](std::int64_t step) {
    return std::async(context.device == Device::cpu ? std::launch::deferred : std::launch::async,
                      [&, step] { return curriculum.batch(step, context); });
  };
  auto next = prepare(first);
  for (std::int64_t step = first; step < record.step; ++step) {
    const std::vector<Example> batch = next.get();
    if (step + 1 < record.step) next = prepare(step + 1);
    record.learning_rate = optimizer.rate_after(step);
    const double loss =
        learner.step(batch, {record.learning_rate, optimizer.clip, config.loss.sharpness}, context);
    if (!std::isfinite(loss)) {
      throw Error("training diverged at step {}; lower \"optimizer.learning_rate\"", step + 1);
    }
    record.loss += loss / static_cast<double>(record.step - first);
    context.report({"training", static_cast<std::size_t>(step + 1),
                    static_cast<std::size_t>(optimizer.steps), status});
  }
  return record;
}

void train_to_the_end(const TrainingConfig& config, const TrainingOptions& options,
                      const RunFolder& folder, Checkpoint& run, const Context& context) {
  const Clock::time_point start = Clock::now();
  const double seconds_before = run.records.empty() ? 0 : run.records.back().seconds;
  torch_module().check_device(context.device);
  Curriculum curriculum(config, options.label_cache, context);
  folder.write_config();
  const auto learner =
      torch_module().make_learner(config.architecture, run.learner, context.device);
  while (!is_finished(config, run)) {
    TrainingRecord record = train_stretch(config, curriculum, run, *learner, context);
    run.learner = learner->state();
    record.validation =
        curriculum.validate(Model(config.architecture, run.learner.parameters, ""), context);
    record.seconds = seconds_before + std::chrono::duration<double>(Clock::now() - start).count();
    run.add(record);
    if (best_of(run.records) + 1 == run.records.size()) {
      run.best_parameters = run.learner.parameters;
    }
    folder.write_checkpoint(run);
    folder.publish(run);
  }
}

}  // namespace

TrainingResult train(const TrainingConfig& config, const TrainingOptions& options,
                     const Context& context) {
  const RunFolder folder(options.folder, config, options.resume);
  Checkpoint run = folder.last_checkpoint().value_or(starting_point(config));
  if (is_finished(config, run)) {
    // The run may have been killed between its last checkpoint and its model.
    folder.publish(run);
  } else {
    train_to_the_end(config, options, folder, run, context);
  }
  return {.model = folder.model(), .records = run.records, .best = best_of(run.records)};
}

}  // namespace drbc
