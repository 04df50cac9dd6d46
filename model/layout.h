#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "graph/random.h"
#include "model/architecture.h"

namespace drbc {

/// A linear layer's place in the flat parameters: `outputs` rows of `inputs` weights, then biases.
struct Linear {
  std::string name;
  std::size_t inputs;
  std::size_t outputs;
  std::size_t offset;

  [[nodiscard]] std::size_t bias_offset() const { return offset + inputs * outputs; }
  [[nodiscard]] std::size_t end() const { return bias_offset() + outputs; }
};

/// A position in `Layout::layers`.
using LayerId = std::size_t;

/// The layers that an architecture has, and the part that each plays.
struct Layout {
  explicit Layout(const Architecture& architecture);

  struct Round {
    std::optional<LayerId> message;
    /// For a GRU these hold the reset, update and new gates, as in `torch.nn.GRUCell`.
    LayerId from_message;
    LayerId from_state;
  };

  std::vector<Linear> layers;
  LayerId input;
  std::vector<Round> rounds;
  std::vector<LayerId> decoder;
  /// Adds the features to the decoder's first layer.
  std::optional<LayerId> shortcut;

  [[nodiscard]] std::size_t parameter_count() const { return layers.back().end(); }
};

/// Uniform within the inverse root of a layer's inputs, as in PyTorch. The input layer's biases are
/// `input_bias_scale` times that.
std::vector<float> initial_parameters(const Layout& layout, double input_bias_scale,
                                      Random& random);

}  // namespace drbc
