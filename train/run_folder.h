#pragma once

#include <filesystem>
#include <optional>

#include "train/checkpoint.h"
#include "train/config.h"

namespace drbc {

/// The files of one run. The config must outlive it.
class RunFolder {
 public:
  /// Makes the folder. Refuses to write over anything but, with `resume`, an earlier part of the
  /// same run.
  RunFolder(const std::filesystem::path& folder, const TrainingConfig& config, bool resume);

  [[nodiscard]] const std::filesystem::path& model() const { return model_; }
  [[nodiscard]] std::optional<Checkpoint> last_checkpoint() const;

  void write_config() const;
  void write_checkpoint(const Checkpoint& run) const;
  /// Writes what follows from a checkpoint: the log and the best model.
  void publish(const Checkpoint& run) const;

 private:
  const TrainingConfig& config_;
  std::filesystem::path config_file_, checkpoint_, log_, model_;
};

}  // namespace drbc
