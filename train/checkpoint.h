#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "infer/metrics.h"
#include "model/learner.h"

namespace drbc {

/// One validation of a run.
struct TrainingRecord {
  std::int64_t step = 0;
  /// Since the run began, labelling included and pauses left out.
  double seconds = 0;
  /// The mean over the steps since the last record.
  double loss = 0;
  double learning_rate = 0;
  Metrics validation = {};

  /// What early stopping and the choice of the best model go by.
  [[nodiscard]] double score() const {
    return (validation.top1 + validation.top5 + validation.top10 + validation.kendall_tau_b) / 4;
  }
};

/// All that a run needs to go on as if it had never stopped.
struct Checkpoint {
  LearnerState learner;
  std::vector<float> best_parameters = {};
  std::vector<TrainingRecord> records = {};
  /// The records as text, one JSON object a line.
  std::string log = {};

  void add(const TrainingRecord& record);
};

void save_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& path);
Checkpoint load_checkpoint(const std::filesystem::path& path, std::size_t parameter_count);

}  // namespace drbc
