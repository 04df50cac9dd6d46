#pragma once

#include <memory>

#include "centrality/blocks.h"
#include "data/data_set.h"
#include "model/learner.h"
#include "train/config.h"

namespace drbc {

/// A labelled graph, made ready to yield examples. A guided network learns from its largest block.
/// The graph and the config must outlive the lesson.
class Lesson {
 public:
  Lesson(const LabelledGraph& labelled, const TrainingConfig& config, const Context& context);

  /// The nodes of each example; 0 if the graph has nothing to teach, as a tree has not.
  [[nodiscard]] std::size_t size() const { return targets_.size(); }

  /// An example with new probes, if the network takes any, and with no loss terms yet.
  [[nodiscard]] Example pose(Random& random, const Context& context) const;

  /// Draws new pairs. The loss is scaled for a batch of `config.optimizer.batch`.
  void add_loss_terms(Example& example, Random& random) const;

 private:
  void label_whole_graph(const LabelledGraph& labelled, const Context& context);
  void label_largest_block(const LabelledGraph& labelled, const Context& context);
  void add_probes(Example& example, Random& random, const Context& context) const;

  const TrainingConfig& config_;
  Buffer<float> targets_;
  Buffer<Node> best_first_;
  std::shared_ptr<const NetworkInput> fixed_input_;
  Block block_;
  Buffer<float> outside_;
};

}  // namespace drbc
