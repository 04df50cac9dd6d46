#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

#include "data/generators/family.h"
#include "data/settings.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

inline constexpr std::size_t kMaxGraphs = 1'000'000;

/// Which way a one-way edge runs. From newer to older nodes gives no cycles, as with citations.
enum class Orientation { none, random, newer_to_older };
inline constexpr std::array<std::string_view, 3> kOrientationNames{"none", "random",
                                                                   "newer-to-older"};

enum class Lengths { none, euclidean, uniform, log_normal, whole };
inline constexpr std::array<std::string_view, 5> kLengthsNames{"none", "euclidean", "uniform",
                                                               "log-normal", "whole"};

/// How to draw `count` graphs of one family.
struct GraphRecipe {
  const Family* family = nullptr;
  std::size_t count = 1;
  /// For each parameter in force, the range from which a graph draws its value uniformly.
  std::map<std::string_view, Range> ranges = {};
  Orientation direction = Orientation::none;
  Lengths lengths = Lengths::none;
  /// Drops all but the largest component, so that fewer nodes than asked for may be left.
  bool largest_component = false;
};

/// Reads an object such as `{"family": "powerlaw-cluster", "nodes": [4000, 5000], "m": 4}`.
GraphRecipe read_recipe(Settings& settings);

/// Draws one graph. The same recipe and seed give the same graph.
Graph generate(const GraphRecipe& recipe, std::uint64_t seed, const Context& context = {});

}  // namespace drbc
