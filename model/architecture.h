#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "centrality/baselines/node2vec.h"
#include "data/settings.h"
#include "model/aggregator.h"

namespace drbc {

enum class FeatureKind { degree, probes, node2vec };
enum class Combiner { gru, linear };
enum class Activation { relu, leaky_relu };
enum class Pooling { max, mean, last };

/// The shape of a network. `docs/training.md` explains each field.
struct Architecture {
  FeatureKind features;
  /// Only for node2vec features.
  Node2VecOptions walks;
  std::size_t width;
  std::size_t rounds;
  bool shared_rounds;
  Aggregator aggregator;
  bool self_loops;
  bool message_layer;
  Combiner combine;
  Activation activation;
  bool unit_length;
  Pooling pooling;
  bool pool_input;
  std::vector<int> decoder;
  bool decoder_sees_features;
  /// All of the above, as the JSON that `read_architecture` takes.
  std::string json;

  /// Whether the network corrects the probes' estimate, or only ranks.
  [[nodiscard]] bool is_guided() const { return features == FeatureKind::probes; }
};

/// The defaults are the paper's network.
Architecture read_architecture(Settings settings);

}  // namespace drbc
