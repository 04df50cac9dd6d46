#pragma once

#include <span>

#include "experiments/experiment.h"

namespace drbc {

/// Rough seconds on one CPU core, from nothing and with no early stop. Real graphs are left out.
struct Cost {
  double labelling = 0;
  double training = 0;
  double testing = 0;
};

/// Counts once what the experiments share.
Cost estimate_cost(std::span<const Experiment> experiments);

}  // namespace drbc
