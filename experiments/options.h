#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "data/formats/read_graph.h"
#include "graph/random.h"

namespace drbc {

struct ReproduceOptions {
  std::filesystem::path folder = {};
  /// Shipped experiments by name, or files. Empty means all that are shipped.
  std::vector<std::filesystem::path> only = {};
  /// Applies each experiment's "full" section, which has the paper's sizes and counts.
  bool full = false;
  /// If not empty, networks are trained from this config in place of the experiment's choice.
  std::string preset = {};
  /// Cuts every test set down to this many graphs.
  std::optional<std::size_t> most_test_graphs = {};
  /// A data set for the experiments on real graphs, and how to read it.
  std::filesystem::path graphs = {};
  ReadOptions reading = {};
  std::uint64_t seed = kDefaultSeed;
};

}  // namespace drbc
