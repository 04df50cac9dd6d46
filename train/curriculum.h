#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "infer/metrics.h"
#include "model/model.h"
#include "train/config.h"
#include "train/lesson.h"

namespace drbc {

/// A run's graphs: those that it learns from, and those that judge it. The config must outlive it.
class Curriculum {
 public:
  /// If the config names no validation graphs, every tenth training graph serves as one.
  Curriculum(const TrainingConfig& config, const std::filesystem::path& label_cache,
             const Context& context);

  /// Depends on the seed and the step alone, so that a run can resume anywhere.
  [[nodiscard]] std::vector<Example> batch(std::int64_t step, const Context& context);

  /// The mean over the validation graphs.
  [[nodiscard]] Metrics validate(const Model& model, const Context& context) const;

 private:
  /// A lesson's latest example, kept for as many passes as the config reuses probes.
  struct Posed {
    Example example;
    std::size_t generation = 0;
  };

  const TrainingConfig& config_;
  std::vector<LabelledGraph> training_;
  std::vector<LabelledGraph> validation_;
  std::vector<std::unique_ptr<Lesson>> lessons_;
  std::vector<Posed> posed_;
};

}  // namespace drbc
