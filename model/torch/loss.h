#pragma once

#include <ATen/core/Tensor.h>

#include <span>

#include "model/learner.h"

namespace drbc {

/// The loss of examples, given the network's outputs for their nodes one after the other.
///
/// Its main term is the paper's: for pairs of nodes, the binary cross-entropy between the sigmoids
/// of the predicted and of the true difference. A guided network also pays each node's absolute
/// error, and the pinball loss of its interval's two ends.
at::Tensor compute_loss(const at::Tensor& outputs, std::span<const Example> examples,
                        double sharpness);

}  // namespace drbc
