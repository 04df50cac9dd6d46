#include <gtest/gtest.h>

#include "model/model.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace drbc::testing {
namespace {

class ModelFile : public ::testing::Test {
 protected:
  static Model small_model() {
    const Architecture architecture =
        read_architecture(Settings(std::string_view(R"({"width": 4, "decoder": [3]})"), "test"));
    Random random(1);
    return {architecture, initial_parameters(Layout(architecture), 1, random), R"({"seed": 1})"};
  }

  void SetUp() override {
    save_model(model, folder / "model");
    bytes = folder.read("model");
  }

  [[nodiscard]] ::testing::AssertionResult refuses(std::string_view content,
                                                   std::string_view words) const {
    return fails_with(words, [&] { load_model(folder.write("other", content)); });
  }

  [[nodiscard]] std::string edited(std::string_view before, std::string_view after) const {
    return std::string(bytes).replace(bytes.find(before), before.size(), after);
  }

  Model model = small_model();
  ScratchFolder folder;
  std::string bytes;
};

TEST_F(ModelFile, KeepsTheWeightsAndTheConfig) {
  const Model loaded = load_model(folder / "model");
  EXPECT_EQ(loaded.parameters(), model.parameters());
  EXPECT_EQ(loaded.architecture().json, model.architecture().json);
  EXPECT_EQ(loaded.config(), model.config());
}

TEST_F(ModelFile, NamesWhatIsWrong) {
  EXPECT_TRUE(refuses("a b\nb c\nc d\n", "not a safetensors file"));
  EXPECT_TRUE(refuses(edited("drbc-model", "some-other"), "not a drbc-model file"));
  EXPECT_TRUE(
      refuses(edited(R"(version":"1")", R"(version":"7")"), "\"7\", but this release reads"));
  EXPECT_TRUE(refuses(edited("decoder.0.bias", "decoder.9.bias"), "damaged"));
  EXPECT_TRUE(fails_with("guided", [] { load_model("guidde"); }));
}

TEST_F(ModelFile, RefusesEveryTruncation) {
  for (std::size_t size = 0; size < bytes.size(); size += 13) {
    EXPECT_TRUE(refuses(bytes.substr(0, size), "other")) << size;
  }
}

TEST_F(ModelFile, NeverLoadsOtherWeightsFromAFlippedBit) {
  Random random(3);
  for (int trial = 0; trial < 400; ++trial) {
    std::string damaged = bytes;
    damaged[random.below(damaged.size())] ^= static_cast<char>(1 << random.below(8));
    try {
      const Model loaded = load_model(folder.write("other", damaged));
      EXPECT_EQ(loaded.parameters(), model.parameters());
      EXPECT_EQ(loaded.architecture().json, model.architecture().json);
    } catch (const Error& error) {
      EXPECT_TRUE(std::string_view(error.what()).find("other") != std::string_view::npos);
    }
  }
}

}  // namespace
}  // namespace drbc::testing
