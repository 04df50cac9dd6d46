#include "model/architecture.h"

namespace drbc {

Architecture read_architecture(Settings settings) {
  constexpr Range kWidths{1, 2048};
  Architecture architecture{
      .features = settings.choice<FeatureKind>("features", {"degree", "probes"}),
      .width = static_cast<std::size_t>(settings.integer("width", 128, kWidths)),
      .rounds = static_cast<std::size_t>(settings.integer("rounds", 4, {0, 64})),
      .shared_rounds = settings.flag("shared_rounds", true),
      .aggregator = settings.choice<Aggregator>("aggregator", {"gcn", "sum", "mean"}),
      .self_loops = settings.flag("self_loops", false),
      .message_layer = settings.flag("message_layer", false),
      .combine = settings.choice<Combiner>("combine", {"gru", "linear"}),
      .activation = settings.choice<Activation>("activation", {"relu", "leaky_relu"}),
      .unit_length = settings.flag("unit_length", true),
      .pooling = settings.choice<Pooling>("pooling", {"max", "mean", "last"}),
      .pool_input = settings.flag("pool_input", true),
      .decoder = settings.integers("decoder", {64}, kWidths),
      .decoder_sees_features = settings.flag("decoder_sees_features", false),
      .json = settings.resolved()};
  if (architecture.decoder.size() > 16) settings.fail("decoder", "may have at most 16 layers");
  settings.reject_unknown_keys();
  return architecture;
}

}  // namespace drbc
