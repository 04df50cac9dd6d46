#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "graph/context.h"
#include "model/aggregation.h"
#include "model/architecture.h"
#include "model/kernels.h"
#include "model/layout.h"
#include "model/matrix.h"
#include "model/network.h"

namespace drbc {

/// What a network sees of a graph.
struct NetworkInput {
  Aggregation aggregation;
  Matrix features;
};

/// A network with its weights. It is immutable, so threads can share it.
class Model {
 public:
  /// `config` is the resolved training config, kept as a record.
  Model(Architecture architecture, std::vector<float> parameters, std::string config);

  [[nodiscard]] const Architecture& architecture() const { return architecture_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const std::vector<float>& parameters() const { return parameters_; }
  [[nodiscard]] const std::string& config() const { return config_; }

  /// The forward pass on the context's device, with a row for each node.
  [[nodiscard]] Matrix run(const NetworkInput& input, Stage stage, const Context& context) const;

 private:
  Architecture architecture_;
  Layout layout_;
  std::vector<float> parameters_;
  std::vector<kernels::PackedLinear> packed_;
  std::string config_;
};

/// A shipped model by its name, such as "guided" or "paper", or else a weights file.
Model load_model(const std::string& name_or_path);

void save_model(const Model& model, const std::filesystem::path& path);

}  // namespace drbc
