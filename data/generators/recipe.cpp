#include <cmath>

#include "data/generators/generate.h"
#include "graph/error.h"

namespace drbc {
namespace {

/// Leaves out, of each parameter and its replacement, the one that is not in force.
std::vector<Parameter> parameters_in_force(const Family& family, const Settings& settings) {
  std::vector<Parameter> parameters = parameters_of(family);
  for (const Parameter& parameter : family.parameters) {
    if (parameter.replaces.empty()) continue;
    const std::string_view idle =
        settings.has(parameter.name) ? parameter.replaces : parameter.name;
    if (settings.has(idle)) {
      settings.fail(parameter.name, fmt::format("and {:?} cannot both be given", idle));
    }
    std::erase_if(parameters, [&](const Parameter& other) { return other.name == idle; });
  }
  return parameters;
}

Range read_range(const Parameter& parameter, Settings& settings) {
  const Range range =
      settings.range(parameter.name, {parameter.fallback, parameter.fallback}, parameter.limits);
  if (parameter.whole &&
      (std::trunc(range.low) != range.low || std::trunc(range.high) != range.high)) {
    settings.fail(parameter.name, "must be a whole number");
  }
  return range;
}

}  // namespace

GraphRecipe read_recipe(Settings& settings) {
  const Family& family = families()[settings.choice("family", family_names())];
  GraphRecipe recipe{.family = &family};
  recipe.count = settings.integer("count", 1, {1, kMaxGraphs});
  for (const Parameter& parameter : parameters_in_force(family, settings)) {
    recipe.ranges[parameter.name] = read_range(parameter, settings);
  }
  recipe.direction = settings.choice<Orientation>(
      "direction", {kOrientationNames.begin(), kOrientationNames.end()});
  recipe.lengths =
      settings.choice<Lengths>("lengths", {kLengthsNames.begin(), kLengthsNames.end()});
  if (recipe.lengths == Lengths::euclidean && !family.has_coordinates) {
    settings.fail("lengths",
                  fmt::format("cannot be euclidean: {} has no coordinates", family.name));
  }
  recipe.largest_component = settings.flag("largest_component", false);
  return recipe;
}

}  // namespace drbc
