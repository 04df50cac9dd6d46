#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "data/generators/generate.h"
#include "experiments/options.h"
#include "infer/scorer.h"
#include "train/config.h"

// `docs/reproduce.md` explains each key of an experiment's file.

namespace drbc {

/// A method under test: a network to be trained first, or one that is ready.
struct Contestant {
  std::string name;
  std::optional<TrainingConfig> training = {};
  /// The config that `training` is a patched copy of.
  std::string preset = {};
  ScoreOptions scoring = {};
  /// Larger graphs would take it too long, and are left out.
  Node most_nodes = kMaxNodes;
};

struct TestSet {
  std::string name;
  GraphRecipe recipe;
};

/// Each contestant against each test set.
struct Experiment {
  std::string name;
  std::string title;
  std::string about;
  /// Whether it is smaller than its file's "full" form, or than the options allow.
  bool scaled_down = false;
  /// The keys of the measures that the report shows, and "curves" or "embeddings" for pictures.
  std::vector<std::string> show = {};
  std::vector<Contestant> rows = {};
  std::vector<TestSet> tests = {};
  /// Whether each of the user's graphs is a test set too.
  bool real_graphs = false;
  /// Rows of published figures, as `results.json` holds them.
  Json quoted_rows = Json::array();
};

/// Reads and checks the chosen experiments, so that a mistake shows before any work is done.
std::vector<Experiment> load_experiments(const ReproduceOptions& options);

}  // namespace drbc
