#include "model/torch/loss.h"

#include <ATen/ops/binary_cross_entropy_with_logits.h>
#include <ATen/ops/full.h>

#include "centrality/estimate.h"
#include "model/guidance.h"
#include "model/torch/graph_batch.h"
#include "model/torch/tensors.h"

namespace drbc {
namespace {

at::Tensor gather(std::span<const Example> examples, Buffer<float> Example::* column,
                  at::Device device) {
  std::vector<at::Tensor> parts;
  for (const Example& example : examples) parts.push_back(send(borrow(example.*column), device));
  return join(parts);
}

at::Tensor ranking_loss(const at::Tensor& predictions, const at::Tensor& targets,
                        std::span<const Example> examples, double sharpness) {
  std::vector<at::Tensor> pairs;
  std::vector<at::Tensor> weights;
  std::int64_t nodes_before = 0;
  for (const Example& example : examples) {
    const auto count = static_cast<std::int64_t>(example.pairs.size());
    pairs.push_back(send(borrow(example.pairs.data(), 2 * count, at::kInt), targets.device())
                        .add(nodes_before));
    weights.push_back(at::full({count}, example.pair_weight, targets.options()));
    nodes_before += static_cast<std::int64_t>(example.targets.size());
  }
  const at::Tensor ends = join(pairs).to(at::kLong);
  const auto differences = [&](const at::Tensor& values) {
    const std::vector<at::Tensor> sides = values.gather(0, ends).view({-1, 2}).unbind(1);
    return sides[0].sub(sides[1]).mul(sharpness);
  };
  return at::binary_cross_entropy_with_logits(differences(predictions),
                                              differences(targets).sigmoid(), join(weights), {},
                                              at::Reduction::Sum);
}

/// Least, on average, when the error is positive with the chance `1 - quantile`.
at::Tensor pinball(const at::Tensor& errors, double quantile) {
  return errors.relu().add(errors, quantile - 1);
}

}  // namespace

at::Tensor compute_loss(const at::Tensor& outputs, std::span<const Example> examples,
                        double sharpness) {
  const auto column = [&](auto member) { return gather(examples, member, outputs.device()); };
  const at::Tensor targets = column(&Example::targets);
  if (outputs.size(1) == 1) return ranking_loss(outputs.flatten(), targets, examples, sharpness);

  const at::Tensor freedoms = column(&Example::freedoms);
  const at::Tensor outside = column(&Example::outside);
  const at::Tensor inside = column(&Example::baselines).addcmul(freedoms, outputs.select(1, 0));
  const at::Tensor predictions = inside.logaddexp(outside);
  const at::Tensor reach =
      outputs.select(1, 1).exp().mul(freedoms).mul(Guidance::kTypicalSpread * kIntervalHalfWidth);
  const auto error_at = [&](const at::Tensor& shift) {
    return targets.sub(inside.detach().add(shift).logaddexp(outside));
  };
  const at::Tensor errors = targets.sub(predictions)
                                .abs()
                                .add(pinball(error_at(reach), 0.95))
                                .add(pinball(error_at(reach.neg()), 0.05));
  return ranking_loss(predictions, targets, examples, sharpness)
      .add(errors.dot(column(&Example::node_weights)));
}

}  // namespace drbc
