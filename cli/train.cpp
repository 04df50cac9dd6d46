#include "train/train.h"

#include <fmt/format.h>

#include <optional>

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "data/output_file.h"
#include "report/training_report.h"

namespace drbc::cli {
namespace {

struct Train {
  std::string config;
  std::optional<std::uint64_t> seed;
  TrainingOptions training;
  std::filesystem::path report;

  void declare(OptionList& options) {
    options.add("CONFIG", "A JSON file, or a preset such as quick, paper or guided", into(config));
    options
        .add("-o,--output DIR", "The folder for the model, its config and its log",
             into(training.folder))
        .required = true;
    options.add("--resume", "Go on from the folder's last checkpoint", into(training.resume));
    options.add("--cache DIR", "Keep exact labels there, to compute them only once",
                into(training.label_cache));
    declare_report(options, report, "Also draw the loss and validation curves");
    declare_seed(options, seed);
  }

  void run(Console& console) const {
    // The run's own folder may not be there yet.
    if (!report.empty() && report.parent_path() / "" != training.folder / "")
      check_writable(report);
    const TrainingResult result =
        train(load_training_config(config, seed), training, console.context());
    const TrainingRecord& best = result.records[result.best];
    console.context().note(fmt::format(
        "Trained in {}; kept step {} of {}, with top-1% {:.1f} and tau-b {:.1f} on the validation "
        "graphs",
        format_duration(result.records.back().seconds), best.step, result.records.back().step,
        100 * best.validation.top1, 100 * best.validation.kendall_tau_b));
    if (!report.empty()) console.save(report, training_as_html(result));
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
