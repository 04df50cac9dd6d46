#include "train/train.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/devices.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace drbc::testing {
namespace {

constexpr std::string_view kGraphs =
    R"("training": {"graphs": [{"family": "powerlaw-cluster", "count": 12, "nodes": [150, 250]}]})";
constexpr std::string_view kRanker = R"("model": {"width": 16, "rounds": 2})";
constexpr std::string_view kGuided =
    R"("model": {"features": "probes", "width": 16, "rounds": 1}, "loss": {"probes": [8, 32]})";
constexpr std::string_view kBriefly =
    R"("optimizer": {"steps": 60, "batch": 3, "learning_rate": 0.02}, "validation": {"every": 10})";

template <class... Parts>
TrainingConfig config_of(const Parts&... parts) {
  const std::string text = fmt::format("{{{}}}", fmt::join({std::string_view(parts)...}, ", "));
  Settings settings(std::string_view(text), "test.json");
  return read_training_config(settings);
}

using Training = OnEachTrainingDevice;

TEST_P(Training, LowersTheLossAndLeavesAModelThatLoads) {
  for (const std::string_view model : {kRanker, kGuided}) {
    const ScratchFolder folder;
    const TrainingConfig config = config_of(model, kGraphs, kBriefly);
    const TrainingResult result = train(config, {folder / "run"}, on_device());
    ASSERT_EQ(result.records.size(), 6);
    EXPECT_LT(result.records.back().loss, result.records.front().loss);
    EXPECT_GT(result.records[result.best].validation.kendall_tau_b, 0.75);
    EXPECT_EQ(load_model(result.model).config(), config.resolved);
    EXPECT_EQ(load_training_config(folder / "run/config.json").resolved, config.resolved);
    EXPECT_EQ(std::ranges::count(folder.read("run/log.jsonl"), '\n'), 6);
  }
}

DRBC_TEST_ON_EACH_DEVICE(Training);

TEST(Train, ResumesToTheSameBytesOnAnyThreadCount) {
  for (const std::string_view model : {kRanker, kGuided}) {
    const ScratchFolder folder;
    const TrainingConfig config = config_of(model, kGraphs, kBriefly);
    train(config, {folder / "whole"}, {.threads = 1});
    const auto stop_midway = [](const Progress& progress) {
      if (progress.task == "training" && progress.done == 25) throw Cancelled();
    };
    EXPECT_THROW(train(config, {folder / "parts"}, {.on_progress = stop_midway}), Cancelled);
    EXPECT_EQ(train(config, {folder / "parts", /*resume=*/true}, {.threads = 3}).records.size(), 6);
    EXPECT_EQ(folder.read("parts/model.safetensors"), folder.read("whole/model.safetensors"));
    EXPECT_EQ(std::ranges::count(folder.read("parts/log.jsonl"), '\n'), 6);
  }
}

TEST(Train, ProtectsAnEarlierRun) {
  const ScratchFolder folder;
  const TrainingConfig config = config_of(kRanker, kGraphs, kBriefly);
  train(config, {folder.path()});
  EXPECT_TRUE(fails_with("--resume", [&] { train(config, {folder.path()}); }));
  EXPECT_TRUE(fails_with("another config", [&] {
    train(config_of(kGuided, kGraphs, kBriefly), {folder.path(), /*resume=*/true});
  }));
  folder.write("checkpoint.safetensors", folder.read("checkpoint.safetensors").substr(0, 3000));
  EXPECT_TRUE(fails_with("checkpoint.safetensors",
                         [&] { train(config, {folder.path(), /*resume=*/true}); }));
}

TEST(Train, GoesOnFromAModelOnAFolderAndStopsEarly) {
  const ScratchFolder folder;
  const TrainingConfig first = config_of(kRanker, kGraphs, kBriefly);
  write_data_set(folder / "graphs", first.training.recipes.front(), 5, Labels::exact);
  const std::string start =
      fmt::format(R"("start_from": "{}", "training": {{"folder": "{}"}})",
                  train(first, {folder / "first"}).model.string(), (folder / "graphs").string());
  const TrainingResult result =
      train(config_of(start, R"("optimizer": {"steps": 100, "learning_rate": 1e-12})",
                      R"("validation": {"every": 2, "patience": 3})"),
            {folder / "second"});
  EXPECT_GT(result.records.front().validation.kendall_tau_b, 0.75);
  EXPECT_EQ(result.records.size(), 4);
  EXPECT_TRUE(fails_with("start_from", [&] { config_of(start, kGuided); }));
}

TEST(Config, EveryPresetLoads) {
  for (const char* name : {"course", "guided", "paper", "paper-original", "configs/quick.json"}) {
    EXPECT_FALSE(load_training_config(name).training.empty());
  }
  EXPECT_EQ(load_training_config("quick", 9).seed, 9);
}

TEST(Config, ShippedModelsCameFromTheirPresets) {
  for (const char* name : {"guided", "paper"}) {
    EXPECT_EQ(load_model(name).config(), load_training_config(name).resolved);
  }
}

TEST(Config, ErrorsNameTheKey) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"("optimiser": {})", "unknown key \"optimiser\""},
      {R"("model": {"widht": 8})", "unknown key \"model.widht\""},
      {R"("model": {"width": 0})", "\"model.width\" must be a number from 1"},
      {R"("model": {"width": 1.5})", "\"model.width\" must be a whole number"},
      {R"("model": {"pooling": "min"})", "must be one of max, mean, last"},
      {R"("model": {"unit_length": 1})", "true or false"},
      {R"("model": [])", "\"model\" must be an object"},
      {R"("validation": {"graphs": [{"family": "grid", "m": 2}]})", "validation.graphs.0.m"},
      {R"("validation": {"graphs": [{"family": "grid", "nodes": [9, 3]}]})", "[low, high]"},
      {R"("version": 2)", "this release reads up to 1"},
      {"\n\n\"seed\": ", "test.json:3:"},
  };
  for (const auto& [part, words] : cases) {
    EXPECT_TRUE(fails_with(words, [&] { config_of(kGraphs, part); })) << part;
  }
  EXPECT_TRUE(fails_with("\"training\" needs", [] { config_of(kRanker); }));
  EXPECT_TRUE(fails_with("nested", [] { config_of("\"seed\": " + std::string(100'000, '[')); }));
}

}  // namespace
}  // namespace drbc::testing
