#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "data/formats/read_graph.h"
#include "data/generators/generate.h"
#include "data/team.h"
#include "graph/context.h"
#include "graph/graph.h"

namespace drbc {

struct LabelledGraph {
  Graph graph;
  /// Exact and raw: never normalised.
  std::vector<double> betweenness = {};
  /// The name of the graph's file without extensions, or its family.
  std::string name = {};
};

/// All the recipes' graphs in order. A graph depends only on the seed, its recipe and the position
/// of both, so a larger count adds graphs and changes none. With a `cache` folder, each graph's
/// labels are computed only once.
std::vector<LabelledGraph> generate_labelled(std::span<const GraphRecipe> recipes,
                                             std::uint64_t seed, const std::filesystem::path& cache,
                                             const Context& context = {});

/// The graphs in a folder, in order of name; subfolders are left out. The scores of `NAME.txt`, raw
/// or normalised, may lie beside it as `NAME_score.txt` or `NAME.bc`, and any file may be gzipped.
/// A graph with no scores is labelled on the spot.
std::vector<LabelledGraph> read_data_set(const std::filesystem::path& folder,
                                         const ReadOptions& options = {},
                                         const Context& context = {},
                                         const std::filesystem::path& cache = {});

enum class Labels { none, exact };

/// Writes a graph as an edge list and, with labels, its scores beside it. A team shares the
/// sources.
void write_graph(const std::filesystem::path& file, const Graph& graph, Labels labels,
                 const Context& context = {}, const Team& team = Team::alone());

/// Writes the recipe's graphs as `0.txt`, `1.txt` and so on, and a manifest that tells
/// `read_data_set` how to read them. The folder must be new, empty or an earlier data set. A team
/// shares the graphs, and must share the folder too.
void write_data_set(const std::filesystem::path& folder, const GraphRecipe& recipe,
                    std::uint64_t seed, Labels labels, const Context& context = {},
                    const Team& team = Team::alone());

}  // namespace drbc
