#include "model/torch/operations.h"

#include <ATen/ops/addmm.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/leaky_relu.h>
#include <torch/csrc/autograd/custom_function.h>

#include "model/cuda/network.h"
#include "model/torch/tensors.h"

namespace drbc {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::Function;
using torch::autograd::variable_list;

const TrainingKernels& kernels_for(const at::Tensor& tensor) {
  static constexpr TrainingKernels kOnCpu{kernels::aggregate, kernels::gru, kernels::gru_backward,
                                          kernels::normalize, kernels::normalize_backward};
  return tensor.is_cpu() ? kOnCpu : cuda_network().kernels;
}

at::Tensor multiply(const GraphBatch& batch, bool transposed, const at::Tensor& table) {
  const AggregationView matrix =
      transposed ? batch.aggregation().transposed() : batch.aggregation();
  const at::Tensor input = table.contiguous();
  at::Tensor output = at::empty_like(input);
  kernels_for(input).aggregate(matrix, rows_of(input), 0, input.size(0), output.data_ptr<float>());
  return output;
}

struct Aggregate : Function<Aggregate> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& table,
                            const GraphBatch* batch) {
    context->saved_data["batch"] = reinterpret_cast<std::int64_t>(batch);
    return multiply(*batch, /*transposed=*/false, table);
  }
  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the context has no slot for a plain pointer.
    const auto* batch = reinterpret_cast<const GraphBatch*>(context->saved_data["batch"].toInt());
    return {multiply(*batch, /*transposed=*/true, gradients[0]), {}};
  }
};

/// The gates of a GRU, for a device that leaves the products to LibTorch.
struct Gates : Function<Gates> {
  static kernels::GruInputs view(const variable_list& inputs) {
    return {row_of(inputs[0]), rows_of(inputs[1]).data, rows_of(inputs[2])};
  }
  static at::Tensor forward(AutogradContext* context, const at::Tensor& from_message,
                            const at::Tensor& from_state, const at::Tensor& state) {
    const variable_list inputs{from_message, from_state, state};
    context->save_for_backward(inputs);
    at::Tensor output = at::empty_like(state);
    kernels_for(state).gru(view(inputs), output.data_ptr<float>());
    return output;
  }
  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list inputs = context->get_saved_variables();
    variable_list results;
    for (const at::Tensor& input : inputs) results.push_back(at::empty_like(input));
    kernels_for(inputs[0]).gru_backward(
        view(inputs), rows_of(gradients[0].contiguous()).data,
        {results[0].data_ptr<float>(), results[1].data_ptr<float>(), results[2].data_ptr<float>()});
    return results;
  }
};

struct Normalize : Function<Normalize> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& rows) {
    context->save_for_backward({rows});
    at::Tensor output = at::empty_like(rows);
    kernels_for(rows).normalize(rows_of(rows), output.data_ptr<float>());
    return output;
  }
  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const at::Tensor rows = context->get_saved_variables()[0];
    at::Tensor result = at::empty_like(rows);
    kernels_for(rows).normalize_backward(rows_of(rows), rows_of(gradients[0].contiguous()).data,
                                         result.data_ptr<float>());
    return {result};
  }
};

}  // namespace

TorchOperations::TorchOperations(const Layout& layout, const at::Tensor& parameters,
                                 const GraphBatch& batch)
    : layout_(layout), batch_(batch) {
  std::vector<std::int64_t> sizes;
  for (const Linear& layer : layout.layers) {
    sizes.push_back(static_cast<std::int64_t>(layer.inputs * layer.outputs));
    sizes.push_back(static_cast<std::int64_t>(layer.outputs));
  }
  const std::vector<at::Tensor> pieces = parameters.split_with_sizes(sizes);
  for (LayerId id = 0; id < layout.layers.size(); ++id) {
    TorchLayer& layer = layers_.emplace_back();
    layer.weights = pieces[2 * id].view({sizes[2 * id + 1], -1});
    layer.biases = pieces[2 * id + 1];
    if (parameters.is_cpu()) {
      layer.packed = {layout.layers[id],
                      {parameters.const_data_ptr<float>(), layout.parameter_count()}};
    }
  }
}

at::Tensor TorchOperations::aggregate(const Table& table) const {
  return Aggregate::apply(table, &batch_);
}

at::Tensor TorchOperations::linear(const at::Tensor& rows, LayerId id) const {
  const TorchLayer& layer = layers_[id];
  return rows.is_cpu() ? cpu_linear(rows, layer) : at::addmm(layer.biases, rows, layer.weights.t());
}

at::Tensor TorchOperations::gru(const at::Tensor& message, const at::Tensor& state,
                                const Layout::Round& round) const {
  if (state.is_cpu()) {
    // Before the first round a state follows from the node's features, and few degrees differ.
    const bool first = &round == &layout_.rounds.front();
    return cpu_gru(message, state, layers_[round.from_message], layers_[round.from_state],
                   first ? few_kinds(batch_.features) : std::nullopt);
  }
  return Gates::apply(linear(message, round.from_message), linear(state, round.from_state),
                      state.contiguous());
}

at::Tensor TorchOperations::normalize(const at::Tensor& rows) {
  return Normalize::apply(rows.contiguous());
}

at::Tensor TorchOperations::activate(const at::Tensor& rows, float slope) {
  return at::leaky_relu(rows, slope);
}

at::Tensor TorchOperations::maximum(const at::Tensor& left, const at::Tensor& right) {
  if (left.is_cpu()) return cpu_maximum(left, right);
  // The gradient of at::maximum makes six passes to share out ties, and this one's makes two.
  return left.add(right.sub(left).relu());
}

}  // namespace drbc
