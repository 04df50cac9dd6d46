#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "data/generators/draft.h"
#include "data/settings.h"
#include "graph/random.h"

namespace drbc {

/// One number that shapes a graph. Config keys, command-line options and help all come from it.
struct Parameter {
  std::string_view name;
  double fallback = 0;
  Range limits;
  std::string_view help;
  bool whole = false;
  /// If set, this parameter has no default, and giving it takes the place of the one named.
  std::string_view replaces = {};

  [[nodiscard]] constexpr Parameter with_default(double value) const {
    return {name, value, limits, help, whole, replaces};
  }
};

/// One graph's value for each parameter in force.
using Arguments = std::map<std::string_view, double>;

/// A random graph model. To add one, write a file in `families/` and list it in `CMakeLists.txt`.
struct Family {
  std::string_view name;
  std::string_view summary;
  /// Links the draft's nodes. Throws `UsageError` for arguments that contradict each other.
  void (*draw)(const Arguments& given, Random& random, Draft& draft);
  std::vector<Parameter> parameters;
  /// Where the family's default for a parameter that all families share is not the usual one.
  Arguments shared_defaults = {};
  /// Whether `draw` fills `Draft::points`.
  bool has_coordinates = false;
};

std::span<const Family> families();
std::vector<std::string_view> family_names();

/// The parameters that all families share, and the family's own.
std::vector<Parameter> parameters_of(const Family& family);

inline constexpr Parameter kMeanDegree{"degree", 8, {0, 10'000}, "Mean degree"};
inline constexpr Parameter kDegreeExponent{
    "exponent", 2.5, {1.5, 20}, "Exponent of the degrees' power law; lower gives larger hubs"};
inline constexpr Parameter kEdgesPerNode{.name = "m",
                                         .fallback = 4,
                                         .limits = {1, 1000},
                                         .help = "Edges of each new node",
                                         .whole = true};
inline constexpr Parameter kSmallestGroup{"smallest", 10, {1, 1e6}, "Nodes in the smallest group"};
inline constexpr Parameter kSizeExponent{
    "size_exponent", 2, {1.1, 20}, "Exponent of the group sizes' power law"};
inline constexpr Parameter kMixing{"mixing", 0.15, {0, 1}, "Share of edges that ignore the groups"};

}  // namespace drbc
