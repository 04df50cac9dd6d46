#include "train/run_folder.h"

#include "data/formats/input_file.h"
#include "data/output_file.h"
#include "graph/error.h"

namespace drbc {

RunFolder::RunFolder(const std::filesystem::path& folder, const TrainingConfig& config, bool resume)
    : config_(config),
      config_file_(folder / "config.json"),
      checkpoint_(folder / "checkpoint.safetensors"),
      log_(folder / "log.jsonl"),
      model_(folder / "model.safetensors") {
  for (const std::filesystem::path& file : {model_, checkpoint_, log_, config_file_}) {
    if (!exists(file)) continue;
    if (!resume) {
      throw Error("{} exists; pass --resume to go on with that run, or choose another folder",
                  file.string());
    }
    if (!exists(config_file_) || read_file(config_file_) != config.resolved + '\n') {
      throw Error("{} holds a run with another config", folder.string());
    }
  }
  make_folder(folder);
  check_writable(config_file_);
}

std::optional<Checkpoint> RunFolder::last_checkpoint() const {
  if (!exists(checkpoint_)) return {};
  return load_checkpoint(checkpoint_, Layout(config_.architecture).parameter_count());
}

void RunFolder::write_config() const { write_file(config_file_, config_.resolved + '\n'); }

void RunFolder::write_checkpoint(const Checkpoint& run) const { save_checkpoint(run, checkpoint_); }

void RunFolder::publish(const Checkpoint& run) const {
  write_file(log_, run.log);
  save_model(Model(config_.architecture, run.best_parameters, config_.resolved), model_);
}

}  // namespace drbc
