#include "model/torch/cpu_layers.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/index_select.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <torch/csrc/autograd/custom_function.h>

#include <algorithm>

#include "model/torch/tensors.h"

namespace drbc {
namespace {

using kernels::Rows;
using torch::autograd::AutogradContext;
using torch::autograd::Function;
using torch::autograd::variable_list;

constexpr std::size_t kTileRows = 96;

/// Calls `body(first, tile)` on each tile of a matrix.
template <class Body>
void for_each_tile(const at::Tensor& matrix, const Body& body) {
  const Rows rows = rows_of(matrix);
  for (std::size_t first = 0; first < rows.count; first += kTileRows) {
    body(first, rows.slice(first, kTileRows));
  }
}

Rows tile_of(const at::Tensor& matrix, std::size_t first) {
  return rows_of(matrix).slice(first, kTileRows);
}

at::Tensor empty_outputs(const at::Tensor& inputs, const at::Tensor& weights) {
  return at::empty({inputs.size(0), weights.size(0)}, inputs.options());
}

/// The backward pass of a linear layer, from tiles of the gradient of its outputs.
class LinearBackward {
 public:
  explicit LinearBackward(const at::Tensor& weights)
      : weights_(rows_of(weights)),
        to_weights_(at::zeros_like(weights)),
        to_biases_(at::zeros({weights.size(0)}, weights.options())) {}

  void add_to_parameters(Rows gradient, Rows inputs) {
    inputs_.assign(inputs);
    kernels::add_product(kernels::Strided(gradient).transposed(), inputs_, row_of(to_weights_));
    kernels::add_rows(gradient, to_biases_.data_ptr<float>());
  }
  void add_to_inputs(Rows gradient, float* sums) const {
    kernels::add_product(gradient, weights_, sums);
  }
  void set_inputs(Rows gradient, float* to_inputs) const {
    std::fill_n(to_inputs, gradient.count * weights_.width(), 0.0F);
    add_to_inputs(gradient, to_inputs);
  }

  [[nodiscard]] const at::Tensor& to_weights() const { return to_weights_; }
  [[nodiscard]] const at::Tensor& to_biases() const { return to_biases_; }

 private:
  kernels::Panels weights_;
  kernels::Panels inputs_;
  at::Tensor to_weights_;
  at::Tensor to_biases_;
};

// Autograd sees only the tensors that are arguments, so each layer's are passed beside it.

struct LinearLayer : Function<LinearLayer> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& inputs,
                            const at::Tensor& weights, const at::Tensor& /*biases*/,
                            const TorchLayer* layer) {
    context->save_for_backward({inputs, weights});
    at::Tensor outputs = empty_outputs(inputs, weights);
    for_each_tile(inputs, [&](std::size_t first, Rows tile) {
      kernels::linear(tile, layer->packed, row_of(outputs, first));
    });
    return outputs;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list saved = context->get_saved_variables();
    const at::Tensor& inputs = saved[0];
    LinearBackward layer(saved[1]);
    const at::Tensor to_inputs =
        context->needs_input_grad(0) ? at::empty_like(inputs) : at::Tensor();
    for_each_tile(gradients[0].contiguous(), [&](std::size_t first, Rows gradient) {
      if (to_inputs.defined()) layer.set_inputs(gradient, row_of(to_inputs, first));
      layer.add_to_parameters(gradient, tile_of(inputs, first));
    });
    return {to_inputs, layer.to_weights(), layer.to_biases(), {}};
  }
};

/// Given `kinds`, the state's layer has already been applied to one state of each, in `of_kinds`.
struct GruCell : Function<GruCell> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& message,
                            const at::Tensor& state, const at::Tensor& message_weights,
                            const at::Tensor& /*message_biases*/, const at::Tensor& state_weights,
                            const at::Tensor& /*state_biases*/,
                            const std::optional<at::Tensor>& of_kinds,
                            const std::optional<at::Tensor>& kinds, const TorchLayer* message_layer,
                            const TorchLayer* state_layer) {
    const at::Tensor gates = empty_outputs(message, message_weights);
    const at::Tensor from_state = empty_outputs(state, state_weights);
    at::Tensor outputs = at::empty_like(state);
    for_each_tile(state, [&](std::size_t first, Rows own) {
      kernels::linear(tile_of(message, first), message_layer->packed, row_of(gates, first));
      if (kinds) {
        at::Tensor tile = from_state.narrow(0, first, own.count);
        at::index_select_out(tile, *of_kinds, 0, kinds->narrow(0, first, own.count));
      } else {
        kernels::linear(own, state_layer->packed, row_of(from_state, first));
      }
      kernels::gru({row_of(gates, first), row_of(from_state, first), own}, row_of(outputs, first));
    });
    context->save_for_backward({message, state, message_weights, state_weights, gates, from_state,
                                of_kinds.value_or(at::Tensor()), kinds.value_or(at::Tensor())});
    return outputs;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list saved = context->get_saved_variables();
    const at::Tensor &message = saved[0], &state = saved[1];
    LinearBackward message_layer(saved[2]), state_layer(saved[3]);
    const at::Tensor &gates = saved[4], &from_state = saved[5], &kinds = saved[7];
    const at::Tensor to_message = at::empty_like(message), to_state = at::empty_like(state);
    const at::Tensor to_kinds = kinds.defined() ? at::zeros_like(saved[6]) : at::Tensor();
    const std::size_t gate_count = gates.size(1);
    Buffer<float> message_side(kTileRows * gate_count), state_side(kTileRows * gate_count);
    for_each_tile(gradients[0].contiguous(), [&](std::size_t first, Rows gradient) {
      const Rows own = tile_of(state, first);
      kernels::gru_backward({row_of(gates, first), row_of(from_state, first), own}, gradient.data,
                            {message_side.data(), state_side.data(), row_of(to_state, first)});
      const Rows by_state{state_side.data(), own.count, gate_count};
      if (kinds.defined()) {
        const auto* const kind = kinds.const_data_ptr<std::int64_t>() + first;
        for (std::size_t row = 0; row < own.count; ++row) {
          kernels::add_rows(by_state.slice(row, 1), row_of(to_kinds, kind[row]));
        }
      } else {
        state_layer.add_to_inputs(by_state, row_of(to_state, first));
        state_layer.add_to_parameters(by_state, own);
      }
      const Rows by_message{message_side.data(), own.count, gate_count};
      message_layer.set_inputs(by_message, row_of(to_message, first));
      message_layer.add_to_parameters(by_message, tile_of(message, first));
    });
    variable_list results{to_message,
                          to_state,
                          message_layer.to_weights(),
                          message_layer.to_biases(),
                          state_layer.to_weights(),
                          state_layer.to_biases(),
                          to_kinds};
    results.resize(results.size() + 3);  // The other arguments have no gradient.
    return results;
  }
};

struct Maximum : Function<Maximum> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& left,
                            const at::Tensor& right) {
    context->save_for_backward({left, right});
    return left.maximum(right);
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list sides = context->get_saved_variables();
    variable_list results{at::empty_like(sides[0]), at::empty_like(sides[1])};
    kernels::maximum_backward(rows_of(sides[0]), rows_of(sides[1]).data,
                              rows_of(gradients[0].contiguous()).data, row_of(results[0]),
                              row_of(results[1]));
    return results;
  }
};

}  // namespace

at::Tensor cpu_linear(const at::Tensor& rows, const TorchLayer& layer) {
  return LinearLayer::apply(rows.contiguous(), layer.weights, layer.biases, &layer);
}

at::Tensor cpu_gru(const at::Tensor& message, const at::Tensor& state,
                   const TorchLayer& from_message, const TorchLayer& from_state,
                   const std::optional<RowKinds>& state_kinds) {
  std::optional<at::Tensor> of_kinds, kinds;
  if (state_kinds) {
    of_kinds = cpu_linear(state.index_select(0, state_kinds->examples), from_state);
    kinds = state_kinds->of_rows;
  }
  return GruCell::apply(message.contiguous(), state.contiguous(), from_message.weights,
                        from_message.biases, from_state.weights, from_state.biases, of_kinds, kinds,
                        &from_message, &from_state);
}

at::Tensor cpu_maximum(const at::Tensor& left, const at::Tensor& right) {
  return Maximum::apply(left.contiguous(), right.contiguous());
}

}  // namespace drbc
