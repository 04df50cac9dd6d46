#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "graph/context.h"
#include "train/checkpoint.h"
#include "train/config.h"

namespace drbc {

struct TrainingOptions {
  std::filesystem::path folder;
  /// Go on from the folder's last checkpoint, if it has one. Without this, a folder that holds a
  /// run is refused.
  bool resume = false;
  /// Where labels are kept between runs; empty for nowhere.
  std::filesystem::path label_cache = {};
};

struct TrainingResult {
  std::filesystem::path model;
  std::vector<TrainingRecord> records;
  /// The record of the saved model.
  std::size_t best = 0;
};

/// Writes `config.json` to the folder and then, at each validation, `checkpoint.safetensors`,
/// `log.jsonl` and the best model so far as `model.safetensors`. On the CPU the model's bytes
/// depend neither on the thread count nor on where the run was stopped and resumed.
TrainingResult train(const TrainingConfig& config, const TrainingOptions& options,
                     const Context& context = {});

}  // namespace drbc
