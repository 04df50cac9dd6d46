#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "data/data_set.h"
#include "data/settings.h"
#include "model/architecture.h"

// `docs/training.md` explains each key.

namespace drbc {

/// Where labelled graphs come from: generators, a folder, or both.
struct GraphSource {
  std::vector<GraphRecipe> recipes;
  std::filesystem::path folder;
  ReadOptions read_options;

  [[nodiscard]] bool empty() const { return recipes.empty() && folder.empty(); }
};

struct LossConfig {
  double pairs_per_node = 0;
  /// The loss attends equally to each of these tops of a graph.
  std::vector<int> top_percents = {};
  double sharpness = 0;
  /// Only for a network that ranks.
  double label_offset = 0;
  /// Only for a guided network.
  double error_weight = 0;
  Range probes = {};
  /// How many passes over the graphs share one draw of probes, which cost more than a step.
  std::size_t probe_reuse = 1;
};

enum class Schedule { one_cycle, constant };

struct OptimizerConfig {
  std::int64_t steps;
  std::size_t batch;
  double learning_rate;
  Schedule schedule;
  double clip;
  double input_bias_scale;

  /// For the step that follows `steps_done` steps.
  [[nodiscard]] double rate_after(std::int64_t steps_done) const;
};

struct TrainingConfig {
  std::uint64_t seed = 0;
  Architecture architecture = {};
  /// Of the model to start from; empty for a fresh start.
  std::vector<float> starting_parameters = {};
  GraphSource training = {};
  GraphSource validation = {};
  std::int64_t validate_every = 0;
  /// Validations in a row without a new best that end the run; 0 for no limit.
  std::int64_t patience = 0;
  LossConfig loss = {};
  OptimizerConfig optimizer = {};
  /// The config as JSON, with every default filled in.
  std::string resolved = {};
};

/// Throws an `Error` that names the key for an unknown key or a bad value.
TrainingConfig read_training_config(Settings& settings);

/// The JSON of a config file, or of a preset such as "quick" or "configs/quick.json".
std::string training_config_text(const std::string& name_or_path);

/// `seed` overrides the config's.
TrainingConfig load_training_config(const std::string& name_or_path,
                                    std::optional<std::uint64_t> seed = {});

}  // namespace drbc
