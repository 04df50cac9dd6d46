#include "experiments/cost.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace drbc {
namespace {

// Seconds on one core of an AMD EPYC (Zen 3), for graphs of the paper's kind and its network.
constexpr double kLabellingPerPair = 0.15 / (5000.0 * 5000);
constexpr double kTrainingPerNode = 32e-6;
constexpr double kScoringPerNode = 20e-6;

double mean_nodes(const GraphRecipe& recipe) {
  const auto [low, high] = recipe.ranges.at("nodes");
  return (low + high) / 2;
}

double labelling_cost(const GraphRecipe& recipe) {
  return kLabellingPerPair * recipe.count * std::pow(mean_nodes(recipe), 2);
}

double training_cost(const TrainingConfig& config) {
  double graphs = 0;
  double nodes = 0;
  for (const GraphRecipe& recipe : config.training.recipes) {
    graphs += recipe.count;
    nodes += recipe.count * mean_nodes(recipe);
  }
  const double against_paper = std::pow(config.architecture.width / 128.0, 2) *
                               std::max<double>(1, config.architecture.rounds) / 4;
  return kTrainingPerNode * against_paper * config.optimizer.steps * config.optimizer.batch *
         nodes / std::max(1.0, graphs);
}

}  // namespace

Cost estimate_cost(std::span<const Experiment> experiments) {
  Cost cost;
  std::set<std::string_view> trained;
  // Recipes of equal size and count are taken to be the same graphs.
  std::set<double> labellings;
  for (const Experiment& experiment : experiments) {
    for (const auto& [name, recipe] : experiment.tests) {
      labellings.insert(labelling_cost(recipe));
      cost.testing += kScoringPerNode * experiment.rows.size() * recipe.count * mean_nodes(recipe);
    }
    for (const Contestant& row : experiment.rows) {
      if (!row.training || !trained.insert(row.training->resolved).second) continue;
      cost.training += training_cost(*row.training);
      for (const GraphRecipe& recipe : row.training->training.recipes) {
        labellings.insert(labelling_cost(recipe));
      }
    }
  }
  for (const double seconds : labellings) cost.labelling += seconds;
  return cost;
}

}  // namespace drbc
