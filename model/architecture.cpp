#include "model/architecture.h"

namespace drbc {
namespace {

Node2VecOptions read_walks(Settings settings) {
  constexpr Range kBiases{0.05, 20};
  Node2VecOptions walks;
  walks.p = settings.number("p", walks.p, kBiases);
  walks.q = settings.number("q", walks.q, kBiases);
  walks.per_node = settings.integer("per_node", walks.per_node, {1, 1000});
  walks.length = settings.integer("length", walks.length, {2, 1000});
  return walks;
}

Aggregator read_aggregator(Settings& settings) {
  std::vector<std::string_view> names;
  for (const Aggregator& aggregator : aggregators()) names.push_back(aggregator.name);
  return aggregators()[settings.choice("aggregator", names)];
}

}  // namespace

Architecture read_architecture(Settings settings) {
  constexpr Range kWidths{1, 2048};
  const auto features = settings.choice<FeatureKind>("features", {"degree", "probes", "node2vec"});
  Architecture architecture{
      .features = features,
      .walks = features == FeatureKind::node2vec ? read_walks(settings.section("walks"))
                                                 : Node2VecOptions{},
      .width = static_cast<std::size_t>(settings.integer("width", 128, kWidths)),
      .rounds = static_cast<std::size_t>(settings.integer("rounds", 4, {0, 64})),
      .shared_rounds = settings.flag("shared_rounds", true),
      .aggregator = read_aggregator(settings),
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
