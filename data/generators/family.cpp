#include "data/generators/family.h"

namespace drbc {

std::vector<std::string_view> family_names() {
  std::vector<std::string_view> names;
  for (const Family& family : families()) names.push_back(family.name);
  return names;
}

std::vector<Parameter> parameters_of(const Family& family) {
  std::vector<Parameter> parameters{
      {.name = "nodes", .fallback = 5000, .limits = {1, kMaxNodes}, .help = "Nodes", .whole = true},
      {"leaves", 0, {0, 0.95}, "Share of nodes that hang on the rest as leaves and small trees"},
      {"subdivided", 0, {0, 0.95}, "Share of the other nodes that lie along edges, as chains"},
      {"one_way", 1, {0, 1}, "With a direction: share of edges that run one way only"},
      {"longest", 10, {1, 1e9}, "With uniform or whole lengths: the longest; the shortest is 1"},
      {"spread", 0.3, {0, 5}, "With log-normal or Euclidean lengths: sigma of the random factor"},
  };
  for (Parameter& shared : parameters) {
    if (family.shared_defaults.contains(shared.name)) {
      shared.fallback = family.shared_defaults.at(shared.name);
    }
  }
  parameters.insert(parameters.begin() + 1, family.parameters.begin(), family.parameters.end());
  return parameters;
}

}  // namespace drbc
