#pragma once

#include <string>

#include "train/train.h"

namespace drbc {

/// A page with a run's loss and validation curves.
std::string training_as_html(const TrainingResult& result);

}  // namespace drbc
