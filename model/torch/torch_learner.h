#pragma once

#include <memory>

#include "model/learner.h"

namespace drbc {

std::unique_ptr<Learner> make_torch_learner(const Architecture& architecture,
                                            const LearnerState& state, Device device);

}  // namespace drbc
