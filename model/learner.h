#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graph/builder.h"
#include "graph/context.h"
#include "model/model.h"

namespace drbc {

/// One graph, or one block of it, with what the loss needs. The loss is a weighted sum, so that of
/// a batch is the same whether its examples run apart or as one graph.
struct Example {
  std::shared_ptr<const NetworkInput> input;
  /// What each node's prediction should be: a logarithm of its betweenness.
  Buffer<float> targets = {};
  /// Nodes to be put in order, and the weight of each pair.
  Buffer<Edge> pairs = {};
  float pair_weight = 0;

  // Only for a guided network; see `Guidance`.
  Buffer<float> baselines = {};
  Buffer<float> freedoms = {};
  /// The logarithm of the betweenness that each node has outside the block.
  Buffer<float> outside = {};
  /// The weight of each node's own error and interval.
  Buffer<float> node_weights = {};
};

/// The parameters and Adam's running moments.
struct LearnerState {
  std::vector<float> parameters;
  std::vector<float> first_moments;
  std::vector<float> second_moments;
  std::int64_t steps = 0;
};

struct StepOptions {
  double learning_rate = 0;
  /// The longest gradient; 0 for no limit.
  double clip = 0;
  /// Multiplies both the predicted and the true differences in the ranking loss.
  double sharpness = 1;
};

/// A network in training.
class Learner {
 public:
  Learner() = default;
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;
  virtual ~Learner() = default;

  /// Takes one step of Adam and returns the loss before it. On the CPU each example gets one
  /// thread, so the result does not depend on their number.
  virtual double step(std::span<const Example> batch, const StepOptions& options,
                      const Context& context) = 0;

  [[nodiscard]] virtual LearnerState state() const = 0;
};

}  // namespace drbc
