#include "train/config.h"

#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <ranges>

#include "data/formats/input_file.h"
#include "data/resource.h"
#include "graph/error.h"
#include "model/model.h"

namespace drbc {

std::span<const Resource> preset_configs();

namespace {

constexpr int kConfigVersion = 1;

GraphSource read_source(Settings& settings) {
  GraphSource source;
  for (Settings& recipe : settings.sections("graphs")) {
    source.recipes.push_back(read_recipe(recipe));
  }
  source.folder = settings.text("folder", "");
  if (source.folder.empty()) return source;
  if (settings.has("directed")) {
    source.read_options.direction =
        settings.flag("directed", false) ? Direction::directed : Direction::undirected;
  }
  source.read_options.length = settings.text("length", "");
  source.read_options.strength = settings.text("strength", "");
  return source;
}

LossConfig read_loss(Settings settings, const Architecture& architecture) {
  LossConfig loss{.pairs_per_node = settings.number("pairs_per_node", 5, {0.01, 100}),
                  .top_percents = settings.integers("top_percents", {100}, {1, 100}),
                  .sharpness = settings.number("sharpness", 1, {0.01, 100})};
  if (loss.top_percents.empty()) settings.fail("top_percents", "must not be empty");
  if (architecture.is_guided()) {
    loss.error_weight = settings.number("error_weight", 1, {1e-3, 1e3});
    loss.probes = settings.range("probes", {32, 512}, {1, 1e6});
    loss.probe_reuse = settings.integer("probe_reuse", 4, {1, 1e6});
  } else {
    loss.label_offset = settings.number("label_offset", 1e-8, {1e-30, 1});
  }
  return loss;
}

OptimizerConfig read_optimizer(Settings settings) {
  return {.steps = settings.integer("steps", 1000, {1, 1e9}),
          .batch = static_cast<std::size_t>(settings.integer("batch", 2, {1, 4096})),
          .learning_rate = settings.number("learning_rate", 3e-3, {1e-12, 10}),
          .schedule = settings.choice<Schedule>("schedule", {"one-cycle", "constant"}),
          .clip = settings.number("clip", 1, {0, 1e9}),
          .input_bias_scale = settings.number("input_bias_scale", 1, {0, 1e6})};
}

void read_model(Settings& settings, TrainingConfig& config) {
  const std::string start = settings.text("start_from", "");
  if (start.empty()) {
    config.architecture = read_architecture(settings.section("model"));
    return;
  }
  const Model model = load_model(start);
  config.architecture = model.architecture();
  config.starting_parameters = model.parameters();
  if (settings.has("model") &&
      read_architecture(settings.section("model")).json != config.architecture.json) {
    settings.fail("model", "differs from the model of \"start_from\"; leave one of them out");
  }
}

}  // namespace

double OptimizerConfig::rate_after(std::int64_t steps_done) const {
  if (schedule == Schedule::constant) return learning_rate;
  constexpr double kWarmUp = 0.05;
  const double progress = (static_cast<double>(steps_done) + 0.5) / static_cast<double>(steps);
  if (progress < kWarmUp) return learning_rate * progress / kWarmUp;
  return learning_rate * (1 + std::cos(std::numbers::pi * (progress - kWarmUp) / (1 - kWarmUp))) /
         2;
}

TrainingConfig read_training_config(Settings& settings) {
  settings.version(kConfigVersion);
  settings.text("description", "");
  TrainingConfig config;
  config.seed = settings.integer("seed", kDefaultSeed, {0, 9e18});
  read_model(settings, config);
  Settings training = settings.section("training");
  config.training = read_source(training);
  Settings validation = settings.section("validation");
  config.validation = read_source(validation);
  config.validate_every = validation.integer("every", 100, {1, 1e9});
  config.patience = validation.integer("patience", 10, {0, 1e9});
  config.loss = read_loss(settings.section("loss"), config.architecture);
  config.optimizer = read_optimizer(settings.section("optimizer"));
  settings.reject_unknown_keys();
  if (config.training.empty()) settings.fail("training", R"(needs "graphs" or a "folder")");
  config.resolved = settings.resolved();
  return config;
}

std::string training_config_text(const std::string& name_or_path) {
  const std::filesystem::path path = name_or_path;
  const bool is_file = std::filesystem::exists(path) && !std::filesystem::is_directory(path);
  if (is_file || path == "-") return read_file(path);
  for (const Resource& preset : preset_configs()) {
    if (path == preset.name || path == fmt::format("configs/{}.json", preset.name)) {
      return std::string(preset.bytes);
    }
  }
  throw Error("{}: no such file, and the presets are {}", name_or_path,
              fmt::join(preset_configs() | std::views::transform(&Resource::name), ", "));
}

TrainingConfig load_training_config(const std::string& name_or_path,
                                    std::optional<std::uint64_t> seed) {
  Json document = parse_json(training_config_text(name_or_path), name_or_path);
  if (seed && document.is_object()) document["seed"] = *seed;
  Settings settings(document, name_or_path);
  return read_training_config(settings);
}

}  // namespace drbc
