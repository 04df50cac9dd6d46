#include "model/network.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/eye.h>
#include <ATen/ops/gru_cell.h>
#include <ATen/ops/leaky_relu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros.h>
#include <gtest/gtest.h>

#include "model/features.h"
#include "model/torch/loss.h"
#include "model/torch/operations.h"
#include "model/torch/tensors.h"
#include "tests/support/devices.h"
#include "tests/support/graphs.h"
#include "tests/support/vector_targets.h"

namespace drbc::testing {
namespace {

/// Widths that are no multiple of a vector are deliberate.
constexpr std::array<std::string_view, 7> kArchitectures{
    R"({"width": 64})",
    R"({"width": 19, "rounds": 3, "shared_rounds": false, "self_loops": true, "message_layer": true,
        "activation": "leaky_relu", "unit_length": false, "pool_input": false, "decoder": [9, 5]})",
    R"({"features": "probes", "width": 40, "rounds": 2, "aggregator": "mean", "pooling": "mean",
        "decoder_sees_features": true})",
    R"({"width": 7, "aggregator": "sum", "combine": "linear", "pooling": "last", "decoder": []})",
    R"({"width": 12, "rounds": 6, "pooling": "mean", "pool_input": false})",
    R"({"width": 109, "rounds": 1})",
    R"({"width": 8, "rounds": 0})"};

at::Tensor dense_aggregation(const Graph& graph, const Architecture& architecture) {
  const std::int64_t size = graph.node_count();
  at::Tensor matrix = at::zeros({size, size}, at::kDouble);
  for (const Node node : graph.nodes()) {
    for (const Node other : graph.out().neighbors(node)) {
      matrix.data_ptr<double>()[node * size + other] = 1;
    }
  }
  const at::Tensor roots = (matrix.sum(1) + 1).rsqrt();
  if (architecture.self_loops) matrix = matrix + at::eye(size, at::kDouble);
  if (architecture.aggregator.name == "gcn") return matrix * roots.outer(roots);
  if (architecture.aggregator.name == "sum") return matrix;
  return matrix / matrix.sum(1, /*keepdim=*/true).clamp_min(1);
}

/// The network written plainly, on LibTorch's own operations in double precision.
at::Tensor plain_network(const Model& model, const at::Tensor& parameters, const Graph& graph,
                         const at::Tensor& features) {
  const Architecture& architecture = model.architecture();
  const Layout& layout = model.layout();
  const auto weight = [&](LayerId id) {
    const Linear& layer = layout.layers[id];
    return parameters.slice(0, layer.offset, layer.bias_offset())
        .view({-1, static_cast<std::int64_t>(layer.inputs)});
  };
  const auto bias = [&](LayerId id) {
    return parameters.slice(0, layout.layers[id].bias_offset(), layout.layers[id].end());
  };
  const auto linear = [&](const at::Tensor& x, LayerId id) {
    return at::linear(x, weight(id), bias(id));
  };
  const auto activate = [&](const at::Tensor& x) {
    return at::leaky_relu(x, negative_slope(architecture));
  };
  const auto scaled = [&](const at::Tensor& x) {
    return architecture.unit_length ? x / x.norm(2, 1, /*keepdim=*/true).clamp_min(1e-12) : x;
  };

  const at::Tensor matrix = dense_aggregation(graph, architecture);
  std::vector<at::Tensor> states{scaled(activate(linear(features, layout.input)))};
  for (const auto& [message_layer, from_message, from_state] : layout.rounds) {
    at::Tensor message = matrix.mm(states.back());
    if (message_layer) message = linear(message, *message_layer);
    states.push_back(
        scaled(architecture.combine == Combiner::gru
                   ? at::gru_cell(message, states.back(), weight(from_message), weight(from_state),
                                  bias(from_message), bias(from_state))
                   : activate(linear(message, from_message) + linear(states.back(), from_state))));
  }
  if (!architecture.pool_input) states.erase(states.begin());
  at::Tensor x = architecture.pooling == Pooling::max    ? at::stack(states).amax(0)
                 : architecture.pooling == Pooling::mean ? at::stack(states).mean(0)
                                                         : states.back();
  x = linear(x, layout.decoder.front());
  if (layout.shortcut) x = x + linear(features, *layout.shortcut);
  for (const LayerId id : std::span(layout.decoder).subspan(1)) x = linear(activate(x), id);
  return x;
}

double relative_error(const at::Tensor& actual, const at::Tensor& expected) {
  return ((actual.cpu().flatten() - expected.flatten()).norm() / expected.norm()).item<double>();
}

Model random_model(std::string_view json, Random& random) {
  const Architecture architecture = read_architecture(Settings(json, "test"));
  return {architecture, initial_parameters(Layout(architecture), 1, random), ""};
}

/// The rows of features repeat with the given period.
NetworkInput random_input(const Graph& graph, const Model& model, Random& random,
                          Node period = kMaxNodes) {
  Matrix features(graph.node_count(), feature_count(model.architecture().features));
  for (float& value : features.values) value = static_cast<float>(random.uniform(-3, 3));
  for (Node node = period; node < features.rows; ++node) {
    std::ranges::copy(features.row(node - period), features.row(node).begin());
  }
  return {Aggregation(graph, model.architecture(), {}), std::move(features)};
}

using Network = OnEachTrainingDevice;

TEST_P(Network, MatchesPlainLibTorchInValuesAndGradients) {
  Random random(1);
  const Graph graph = random_graph({.nodes = 101, .edges = 170}, 4);
  const at::Device device = torch_device(GetParam());
  // Each architecture runs twice: with few kinds of nodes, which share work, and with all
  // different.
  for (std::size_t run = 0; run < 2 * kArchitectures.size(); ++run) {
    const std::string_view json = kArchitectures[run / 2];
    SCOPED_TRACE(json);
    const Model model = random_model(json, random);
    const NetworkInput input = random_input(graph, model, random, run % 2 == 0 ? 7 : kMaxNodes);
    const at::Tensor reference = borrow(model.parameters()).to(at::kDouble).requires_grad_();
    const at::Tensor expected = plain_network(
        model, reference, graph, borrow(input.features.values).view({101, -1}).to(at::kDouble));
    expected.square().sum().backward();

    on_each_vector_target([&] {
      const Matrix outputs = model.run(input, Stage::outputs, on_device());
      EXPECT_LT(relative_error(borrow(outputs.values), expected), device.is_cpu() ? 1e-5 : 5e-5);

      const GraphBatch batch(std::array{&input}, device);
      const at::Tensor leaf = borrow(model.parameters()).to(device).requires_grad_();
      TorchOperations operations(model.layout(), leaf, batch);
      const at::Tensor recorded =
          forward(operations, model.architecture(), model.layout(), batch.features);
      recorded.square().sum().backward();
      EXPECT_LT(relative_error(recorded, expected), 1e-5);
      EXPECT_LT(relative_error(leaf.grad(), reference.grad()), 1e-4);
    });
  }
}

TEST_P(Network, ABatchLosesAsMuchAsItsGraphsApart) {
  Random random(2);
  const Model model = random_model(kArchitectures[1], random);
  const std::array graphs{grid(5), star(11), random_graph({.nodes = 30, .edges = 50}, 1)};
  std::vector<Example> examples;
  for (const Graph& graph : graphs) {
    Example& example =
        examples.emplace_back(std::make_shared<NetworkInput>(random_input(graph, model, random)));
    for (const Node node : graph.nodes()) {
      example.targets.push_back(static_cast<float>(random.uniform(0, 5)));
      example.pairs.push_back({node, static_cast<Node>(random.below(graph.node_count()))});
    }
    example.pair_weight = static_cast<float>(random.uniform());
  }

  double expected = 0;
  const auto sigmoid = [](double x) { return 1 / (1 + std::exp(-x)); };
  for (const Example& example : examples) {
    const Matrix outputs = model.run(*example.input, Stage::outputs, {});
    for (const auto [left, right] : example.pairs) {
      const double predicted = sigmoid(2.0 * (outputs.values[left] - outputs.values[right]));
      const double truth = sigmoid(2.0 * (example.targets[left] - example.targets[right]));
      expected -= example.pair_weight *
                  (truth * std::log(predicted) + (1 - truth) * std::log(1 - predicted));
    }
  }

  const at::Device device = torch_device(GetParam());
  const GraphBatch batch(
      std::array{examples[0].input.get(), examples[1].input.get(), examples[2].input.get()},
      device);
  TorchOperations operations(model.layout(), borrow(model.parameters()).to(device), batch);
  const at::Tensor outputs =
      forward(operations, model.architecture(), model.layout(), batch.features);
  EXPECT_NEAR(compute_loss(outputs, examples, /*sharpness=*/2).item<double>(), expected, 1e-4);
}

DRBC_TEST_ON_EACH_DEVICE(Network);

}  // namespace
}  // namespace drbc::testing
