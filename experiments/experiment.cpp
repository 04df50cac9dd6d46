#include "experiments/experiment.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "data/formats/input_file.h"
#include "data/resource.h"
#include "experiments/measures.h"
#include "graph/error.h"

namespace drbc {

std::span<const Resource> shipped_experiments();

namespace {

constexpr int kExperimentVersion = 1;

Json read_object(Settings& settings, std::string_view key) {
  if (!settings.has(key)) return Json::object();
  Json object = settings.raw(key);
  if (!object.is_object()) settings.fail(key, "must be an object");
  return object;
}

std::vector<std::string> read_names(Settings& settings, std::string_view key) {
  const Json names = settings.raw(key);
  if (!names.is_array() || names.empty() || !std::ranges::all_of(names, &Json::is_string)) {
    settings.fail(key, "must be a list of names");
  }
  return names;
}

std::vector<std::string> read_show(Settings& settings) {
  std::vector<std::string> known(kMeasures.size());
  std::ranges::transform(kMeasures, known.begin(), &Measure::key);
  const std::vector<std::string> show = settings.has("show") ? read_names(settings, "show") : known;
  known.insert(known.end(), {"curves", "embeddings"});
  for (const std::string& name : show) {
    if (std::ranges::find(known, name) != known.end()) continue;
    settings.fail("show", fmt::format("may list {}, but not {:?}", fmt::join(known, ", "), name));
  }
  return show;
}

/// A JSON merge patch, except that its "graphs" is applied to each of the config's recipes.
void patch_config(Json& config, Json patch) {
  const Json recipe_patch = patch.value("graphs", Json::object());
  patch.erase("graphs");
  patch.erase("preset");
  config.merge_patch(patch);
  for (const char* source : {"/training/graphs", "/validation/graphs"}) {
    if (!config.contains(Json::json_pointer(source))) continue;
    for (Json& recipe : config[Json::json_pointer(source)]) recipe.merge_patch(recipe_patch);
  }
}

class Reader {
 public:
  Reader(std::string file, const ReproduceOptions& options)
      : file_(std::move(file)), options_(options) {}

  [[nodiscard]] Experiment read(std::string_view text) const {
    Json document = parse_json(text, file_);
    Settings outer(document, file_);
    const Json full = read_object(outer, "full");
    document.erase("full");
    if (options_.full) document.merge_patch(full);

    Settings settings(document, file_);
    settings.version(kExperimentVersion);
    const std::string name = std::filesystem::path(file_).stem();
    Experiment experiment{.name = name,
                          .title = settings.text("title", name),
                          .about = settings.text("about", ""),
                          .scaled_down = !options_.full && !full.empty(),
                          .show = read_show(settings),
                          .real_graphs = settings.flag("real_graphs", false)};
    const Json shared_patch = read_object(settings, "train");
    const Json rows = read_object(settings, "rows");
    for (const auto& [row, keys] : rows.items()) {
      experiment.rows.push_back(read_row(row, keys, shared_patch));
    }
    const Json tests = read_object(settings, "tests");
    for (const auto& [test, keys] : tests.items()) add_test(test, keys, experiment);
    if (settings.has("published")) {
      experiment.quoted_rows = read_published(settings.section("published"));
    }
    settings.reject_unknown_keys();
    if (rows.empty()) settings.fail("rows", "must name at least one method");
    if (tests.empty() && !experiment.real_graphs) {
      settings.fail("tests", "must name at least one recipe");
    }
    return experiment;
  }

 private:
  /// Names may hold any character, so each named object is read as a document of its own.
  [[nodiscard]] Settings part(std::string_view name, const Json& keys) const {
    return {keys, fmt::format("{}, {:?}", file_, name)};
  }

  void add_training(const Json& shared, const Json& own, Contestant& row) const {
    row.preset = part(row.name, own).text("preset", part("train", shared).text("preset", "paper"));
    if (!options_.preset.empty()) row.preset = options_.preset;
    Json config = parse_json(training_config_text(row.preset), row.preset);
    patch_config(config, {{"seed", options_.seed}});
    patch_config(config, shared);
    patch_config(config, own);
    Settings settings = part(row.name, config);
    row.training = read_training_config(settings);
  }

  [[nodiscard]] Contestant read_row(const std::string& name, const Json& keys,
                                    const Json& shared_patch) const {
    Settings settings = part(name, keys);
    Contestant row{name};
    if (settings.has("train")) {
      add_training(shared_patch, read_object(settings, "train"), row);
    } else {
      row.scoring = {.method = settings.text("method", "auto"),
                     .model = settings.text("model", "")};
    }
    row.scoring.sampling.seed = options_.seed;
    if (settings.has("probes")) {
      row.scoring.sampling.probes = settings.integer("probes", 1, {1, kMaxNodes});
    }
    row.most_nodes = settings.integer("most_nodes", kMaxNodes, {1, kMaxNodes});
    settings.reject_unknown_keys();
    try {
      const Scorer check(row.scoring);
    } catch (const Error& error) {
      throw Error("{}, {:?}: {}", file_, name, error.what());
    }
    return row;
  }

  void add_test(const std::string& name, const Json& keys, Experiment& experiment) const {
    Settings settings = part(name, keys);
    GraphRecipe recipe = read_recipe(settings);
    settings.reject_unknown_keys();
    if (recipe.count > options_.most_test_graphs.value_or(kMaxGraphs)) {
      recipe.count = *options_.most_test_graphs;
      experiment.scaled_down = true;
    }
    experiment.tests.push_back({name, std::move(recipe)});
  }

  [[nodiscard]] Json read_published(Settings published) const {
    const std::vector<std::string> tests = read_names(published, "tests");
    const Json rows = read_object(published, "rows");
    Json quoted = Json::array();
    for (const auto& [name, keys] : rows.items()) {
      Settings settings = part(name, keys);
      Json scores = Json::object();
      for (const Measure& measure : kMeasures) {
        if (!settings.has(measure.key)) continue;
        const Json values = settings.raw(measure.key);
        if (!values.is_array() || values.size() != tests.size() ||
            !std::ranges::all_of(values, &Json::is_number)) {
          settings.fail(measure.key, fmt::format("must be a list of {} numbers", tests.size()));
        }
        for (std::size_t test = 0; test < tests.size(); ++test) {
          scores[tests[test]][measure.key]["mean"] = values[test].get<double>() / measure.scale;
        }
      }
      settings.reject_unknown_keys();
      quoted.push_back({{"name", name}, {"quoted", true}, {"scores", std::move(scores)}});
    }
    return quoted;
  }

  std::string file_;
  const ReproduceOptions& options_;
};

std::string experiment_text(const std::filesystem::path& choice) {
  if (exists(choice) && !is_directory(choice)) return read_file(choice);
  if (const auto shipped = find_resource(shipped_experiments(), choice.string())) {
    return std::string(*shipped);
  }
  throw UsageError("{}: no such file, and the shipped experiments are {}", choice.string(),
                   fmt::join(shipped_experiments() | std::views::transform(&Resource::name), ", "));
}

}  // namespace

std::vector<Experiment> load_experiments(const ReproduceOptions& options) {
  std::vector<Experiment> experiments;
  experiments.reserve(options.only.size());
  for (const std::filesystem::path& choice : options.only) {
    experiments.push_back(Reader(choice, options).read(experiment_text(choice)));
  }
  if (!experiments.empty()) return experiments;
  for (const auto [name, text] : shipped_experiments()) {
    experiments.push_back(Reader(std::string(name), options).read(text));
  }
  return experiments;
}

}  // namespace drbc
