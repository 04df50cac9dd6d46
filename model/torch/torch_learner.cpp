#include "model/torch/torch_learner.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/_fused_adam.h>
#include <ATen/ops/full.h>
#include <ATen/ops/stack.h>
#include <c10/core/AutogradState.h>
#include <c10/core/GradMode.h>
#include <malloc.h>

#include <optional>

#include "graph/parallel.h"
#include "model/torch/errors.h"
#include "model/torch/loss.h"
#include "model/torch/operations.h"
#include "model/torch/tensors.h"

namespace drbc {
namespace {

/// Keeps LibTorch's operations on the thread that calls them.
class OneThreadPerOperation {
 public:
  OneThreadPerOperation() { at::set_num_threads(1); }
  OneThreadPerOperation(const OneThreadPerOperation&) = delete;
  OneThreadPerOperation& operator=(const OneThreadPerOperation&) = delete;
  ~OneThreadPerOperation() { at::set_num_threads(before_); }

 private:
  int before_ = at::get_num_threads();
};

/// Lets a GPU multiply in TensorFloat-32, whose rounding is far below a batch's own noise, and
/// keeps the backward pass from being handed to another thread and back.
class GpuStepSettings {
 public:
  GpuStepSettings() { apply(/*tf32=*/true, /*threads=*/false); }
  GpuStepSettings(const GpuStepSettings&) = delete;
  GpuStepSettings& operator=(const GpuStepSettings&) = delete;
  ~GpuStepSettings() { apply(tf32_before_, threads_before_); }

 private:
  static void apply(bool tf32, bool threads) {
    at::globalContext().setAllowTF32CuBLAS(tf32);
    c10::AutogradState::get_tls_state().set_multithreading_enabled(threads);
  }

  bool tf32_before_ = at::globalContext().allowTF32CuBLAS();
  bool threads_before_ = c10::AutogradState::get_tls_state().get_multithreading_enabled();
};

/// Each step frees all its activations. By default glibc hands them back to the kernel, and the
/// next step spends much of its time on page faults.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 128 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
}

class TorchLearner final : public Learner {
 public:
  TorchLearner(const Architecture& architecture, const LearnerState& state, at::Device device)
      : architecture_(architecture),
        layout_(architecture),
        parameters_(borrow(state.parameters).clone().to(device)),
        first_moments_(borrow(state.first_moments).clone().to(device)),
        second_moments_(borrow(state.second_moments).clone().to(device)),
        steps_(state.steps) {
    keep_freed_memory();
  }

  double step(std::span<const Example> batch, const StepOptions& options,
              const Context& context) override {
    return translate_errors([&] {
      std::optional<GpuStepSettings> settings;
      if (!parameters_.is_cpu()) settings.emplace();
      const std::size_t group_size = parameters_.is_cpu() ? 1 : batch.size();
      std::vector<at::Tensor> losses(batch.size() / group_size);
      std::vector<at::Tensor> gradients(losses.size());
      parallel_for(losses.size(), context, [&](std::size_t group, int /*worker*/) {
        at::init_num_threads();
        std::tie(losses[group], gradients[group]) =
            differentiate(batch.subspan(group * group_size, group_size), options);
      });
      descend(at::stack(gradients).sum(0), options);
      return at::stack(losses).sum().item<double>();
    });
  }

  [[nodiscard]] LearnerState state() const override {
    const auto values = [](const at::Tensor& tensor) {
      std::vector<float> copy(tensor.numel());
      copy_out(tensor, copy);
      return copy;
    };
    return {values(parameters_), values(first_moments_), values(second_moments_), steps_};
  }

 private:
  /// The loss and its gradient.
  [[nodiscard]] std::pair<at::Tensor, at::Tensor> differentiate(std::span<const Example> examples,
                                                                const StepOptions& options) const {
    const c10::AutoGradMode recording(true);
    std::vector<const NetworkInput*> inputs;
    for (const Example& example : examples) inputs.push_back(example.input.get());
    const GraphBatch batch(inputs, parameters_.device());
    const at::Tensor leaf = parameters_.detach().requires_grad_();
    TorchOperations operations(layout_, leaf, batch);
    const at::Tensor loss = compute_loss(
        forward(operations, architecture_, layout_, batch.features), examples, options.sharpness);
    loss.backward();
    return {loss.detach(), leaf.grad()};
  }

  void descend(const at::Tensor& gradient, const StepOptions& options) {
    if (options.clip > 0) gradient.div_(gradient.norm().div(options.clip).clamp_min(1));
    const at::Tensor steps = at::full({}, ++steps_, parameters_.options());
    at::_fused_adam_({parameters_}, {gradient}, {first_moments_}, {second_moments_}, {}, {steps},
                     options.learning_rate, /*beta1=*/0.9, /*beta2=*/0.999, /*weight_decay=*/0,
                     /*eps=*/1e-8, /*amsgrad=*/false, /*maximize=*/false);
  }

  OneThreadPerOperation one_thread_;
  Architecture architecture_;
  Layout layout_;
  at::Tensor parameters_;
  at::Tensor first_moments_;
  at::Tensor second_moments_;
  std::int64_t steps_;
};

}  // namespace

std::unique_ptr<Learner> make_torch_learner(const Architecture& architecture,
                                            const LearnerState& state, Device device) {
  return translate_errors(
      [&] { return std::make_unique<TorchLearner>(architecture, state, torch_device(device)); });
}

}  // namespace drbc
