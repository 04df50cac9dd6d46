#pragma once

#include <memory>
#include <string>

#include "infer/methods.h"

namespace drbc {

struct ScoreOptions {
  /// One of `method_names()`. "auto" is exact where that takes about a second or less, and
  /// otherwise the default model.
  std::string method = "auto";
  /// A shipped model's name or a file. It implies the method "model".
  std::string model = {};
  SamplingOptions sampling = {};
  /// A checkpoint implies the method "exact".
  ExactRunOptions exact = {};
  /// Divides by the number of pairs of other nodes, as NetworkX does.
  bool normalize = false;
  /// Whether the caller will ask the estimate for intervals.
  bool intervals = false;
};

/// Checked options with their model loaded. It is immutable, so threads can share it.
class Scorer {
 public:
  /// Throws `UsageError` for options that contradict each other.
  explicit Scorer(ScoreOptions options = {});

  [[nodiscard]] const ScoreOptions& options() const { return options_; }
  [[nodiscard]] const Method& method_for(const Graph& graph, const Context& context) const;
  /// For people, such as "exact" or "model guided, 512 probes".
  [[nodiscard]] std::string describe(const Method& method) const;

  /// `method` comes from `method_for`.
  [[nodiscard]] Estimate score(const Graph& graph, const Method& method,
                               const Context& context) const;

 private:
  [[nodiscard]] bool estimates_betweenness(const Method& method) const;

  ScoreOptions options_;
  std::shared_ptr<const Model> model_;
};

}  // namespace drbc
