#include "model/layout.h"

#include <fmt/format.h>

#include <cmath>

#include "model/features.h"

namespace drbc {

Layout::Layout(const Architecture& architecture) {
  const auto add = [&](std::string name, std::size_t inputs, std::size_t outputs) {
    layers.push_back({std::move(name), inputs, outputs, layers.empty() ? 0 : parameter_count()});
    return layers.size() - 1;
  };
  const std::size_t width = architecture.width;
  const std::size_t features = feature_count(architecture.features);
  input = add("input", features, width);

  const std::size_t gates = architecture.combine == Combiner::gru ? 3 * width : width;
  for (std::size_t index = 0; index < architecture.rounds; ++index) {
    if (index > 0 && architecture.shared_rounds) {
      rounds.push_back(rounds.front());
      continue;
    }
    Round& round = rounds.emplace_back();
    const std::string prefix = fmt::format("rounds.{}.", index);
    if (architecture.message_layer) round.message = add(prefix + "message", width, width);
    round.from_message = add(prefix + "from_message", width, gates);
    round.from_state = add(prefix + "from_state", width, gates);
  }

  std::vector<int> sizes = architecture.decoder;
  sizes.push_back(architecture.is_guided() ? 2 : 1);
  if (architecture.decoder_sees_features) shortcut = add("shortcut", features, sizes.front());
  std::size_t inputs = width;
  for (const std::size_t outputs : sizes) {
    decoder.push_back(add(fmt::format("decoder.{}", decoder.size()), inputs, outputs));
    inputs = outputs;
  }
}

std::vector<float> initial_parameters(const Layout& layout, double input_bias_scale,
                                      Random& random) {
  std::vector<float> parameters(layout.parameter_count());
  for (const Linear& layer : layout.layers) {
    const double bound = 1 / std::sqrt(static_cast<double>(layer.inputs));
    const double bias_scale = &layer == &layout.layers[layout.input] ? input_bias_scale : 1;
    for (std::size_t at = layer.offset; at < layer.end(); ++at) {
      const double scale = at < layer.bias_offset() ? 1 : bias_scale;
      parameters[at] = static_cast<float>(scale * random.uniform(-bound, bound));
    }
  }
  return parameters;
}

}  // namespace drbc
