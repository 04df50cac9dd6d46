#include "train/train.h"

#include <optional>

#include "cli/commands.h"

namespace drbc::cli {
namespace {

struct Train {
  std::string config;
  std::optional<std::uint64_t> seed;
  TrainingOptions training;

  void declare(OptionList& options) {
    options.add("CONFIG", "A JSON file, or a preset such as quick, paper or guided", into(config));
    options
        .add("-o,--output DIR", "The folder for the model, its config and its log",
             into(training.folder))
        .required = true;
    options.add("--resume", "Go on from the folder's last checkpoint", into(training.resume));
    options.add("--cache DIR", "Keep exact labels there, to compute them only once",
                into(training.label_cache));
    declare_seed(options, seed);
  }

  void run(Console& console) const {
    const TrainingResult result =
        train(load_training_config(config, seed), training, console.context());
    console.print(result.model.string() + '\n');
  }
};

}  // namespace

Command train_command() {
  return make_command<Train>({.name = "train",
                              .summary = "Train a network, and print the path of its weights",
                              .example = "drbc train configs/quick.json -o runs/quick"});
}

}  // namespace drbc::cli
