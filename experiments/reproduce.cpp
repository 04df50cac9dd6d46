#include "experiments/reproduce.h"

#include <algorithm>

#include "data/formats/input_file.h"
#include "data/output_file.h"
#include "experiments/cost.h"
#include "experiments/results_page.h"
#include "experiments/runner.h"
#include "graph/error.h"
#include "graph/progress_bar.h"

namespace drbc {
namespace {

constexpr int kResultsVersion = 1;

Json earlier_results(const std::filesystem::path& file) {
  if (!exists(file)) return {{"version", kResultsVersion}, {"experiments", Json::object()}};
  Json results = parse_json(read_file(file), file.string());
  Settings settings(results, file.string());
  settings.version(kResultsVersion);
  if (!settings.raw("experiments").is_object()) {
    throw Error("{} is not from drbc reproduce; choose another folder", file.string());
  }
  return results;
}

}  // namespace

std::string plan_reproduction(const ReproduceOptions& options, const Context& context) {
  const std::vector<Experiment> experiments = load_experiments(options);
  if (!options.graphs.empty()) {
    if (!is_directory(options.graphs)) throw Error("{} is not a folder", options.graphs.string());
    if (std::ranges::none_of(experiments, &Experiment::real_graphs)) {
      throw UsageError("none of the chosen experiments tests on --graphs");
    }
  }
  const auto [labelling, training, testing] = estimate_cost(experiments);
  const auto shared = [&](double seconds) { return format_duration(seconds / context.threads); };
  return fmt::format(
      "Expect about {} on {} CPU threads: {} to label, {} to train and {} to test{}. Early "
      "stopping, finished parts and a GPU shorten it.",
      shared(labelling + training + testing), context.threads, shared(labelling), shared(training),
      shared(testing), options.graphs.empty() ? "" : ", and then the real graphs");
}

void reproduce(const ReproduceOptions& options, const Context& context) {
  const std::vector<Experiment> experiments = load_experiments(options);
  const std::filesystem::path results_file = options.folder / "results.json";
  make_folder(options.folder);
  check_writable(results_file);
  Json results = earlier_results(results_file);
  for (const Experiment& experiment : experiments) {
    Json entry = run_experiment(experiment, options, context);
    Json& kept = results["experiments"][experiment.name];
    // A run without real graphs must not wipe out what one with them measured.
    if (kept.is_null() || !entry["tests"].empty()) kept = std::move(entry);
    write_file(results_file, results.dump(1, ' ', false, Json::error_handler_t::replace) + '\n');
    write_file(options.folder / "report.html", results_as_html(results));
  }
}

}  // namespace drbc
