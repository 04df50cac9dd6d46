#include "data/data_set.h"

#include <fmt/compile.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cstring>
#include <functional>
#include <map>
#include <optional>

#include "centrality/exact.h"
#include "data/exact_run.h"
#include "data/formats/edge_list_writer.h"
#include "data/formats/scores.h"
#include "data/labels.h"
#include "data/output_file.h"
#include "graph/error.h"
#include "graph/parallel.h"

namespace drbc {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManifestName = "data_set.json";
constexpr int kFormatVersion = 1;
constexpr std::string_view kScoreSuffix = "_score";
/// A graph with more nodes is labelled by all threads together, so that none waits for it.
constexpr Node kLargeGraph = 15'000;

/// What edge lists do not say about themselves.
struct Manifest {
  std::size_t count;
  bool directed;
  bool lengths;

  [[nodiscard]] std::string text() const {
    return fmt::format(R"({{"version": {}, "count": {}, "directed": {}, "lengths": {}}}{})",
                       kFormatVersion, count, directed, lengths, '\n');
  }
};

std::optional<Manifest> read_manifest(const fs::path& folder) {
  const fs::path file = folder / kManifestName;
  if (!exists(file)) return std::nullopt;
  Settings settings(std::string_view(read_file(file)), file.string());
  settings.version(kFormatVersion);
  return Manifest{static_cast<std::size_t>(settings.integer("count", 0, {0, kMaxGraphs})),
                  settings.flag("directed", false), settings.flag("lengths", false)};
}

fs::path without_gz(const fs::path& file) {
  return file.extension() == ".gz" ? file.stem() : file.filename();
}

std::string name_of(const fs::path& file) { return without_gz(file).stem(); }

fs::path score_file_for(const fs::path& file) {
  return file.parent_path() / fmt::format("{}{}.txt", name_of(file), kScoreSuffix);
}

fs::path numbered_file(const fs::path& folder, std::size_t number) {
  return folder / fmt::format("{}.txt", number);
}

/// Whether a file that lies among graphs is, by its name, something else.
bool is_bystander(const fs::path& file) {
  const std::string name = boost::to_lower_copy(name_of(file));
  return name.starts_with('.') || name == "readme" || name == "index" || name == "license" ||
         file.extension() == ".md" || file.filename() == kManifestName;
}

struct Entry {
  fs::path graph = {};
  fs::path scores = {};
};

std::vector<Entry> list_entries(const fs::path& folder) {
  if (!is_directory(folder)) throw Error("{} is not a folder", folder.string());
  std::map<std::string, Entry> by_name;
  for (const fs::directory_entry& listed : fs::directory_iterator(folder)) {
    const fs::path& file = listed.path();
    if (is_directory(file) || is_bystander(file)) continue;
    std::string name = name_of(file);
    const bool holds_scores = name.ends_with(kScoreSuffix) || without_gz(file).extension() == ".bc";
    if (name.ends_with(kScoreSuffix)) name.resize(name.size() - kScoreSuffix.size());
    fs::path& slot = holds_scores ? by_name[name].scores : by_name[name].graph;
    if (!slot.empty()) throw Error("{} and {} have the same name", slot.string(), file.string());
    slot = file;
  }
  std::vector<Entry> entries;
  for (const auto& [name, entry] : by_name) {
    if (entry.graph.empty()) throw Error("{} has no graph beside it", entry.scores.string());
    entries.push_back(entry);
  }
  if (entries.empty()) throw Error("{} holds no graphs", folder.string());
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
    return strverscmp(a.graph.c_str(), b.graph.c_str()) < 0;
  });
  return entries;
}

/// Calls `body(item, context)` in parallel, where `context` has the threads that each may use.
void for_each_graph(std::string_view task, std::size_t count, const Context& context,
                    const std::function<void(std::size_t, const Context&)>& body) {
  Context inner = context.serial();
  inner.threads = std::max<int>(1, context.threads / std::max<std::size_t>(1, count));
  parallel_for(count, context, [&](std::size_t item, int worker) {
    if (worker == 0) context.report({task, item, count});
    body(item, inner);
  });
}

void add_missing_labels(std::span<LabelledGraph> graphs, const fs::path& cache,
                        const Context& context) {
  const auto label = [&](LabelledGraph& item, const Context& inner) {
    if (item.betweenness.empty()) item.betweenness = cached_betweenness(item.graph, cache, inner);
  };
  for_each_graph("Labelling", graphs.size(), context, [&](std::size_t item, const Context& inner) {
    if (graphs[item].graph.node_count() <= kLargeGraph) label(graphs[item], inner);
  });
  for (LabelledGraph& item : graphs) label(item, context);
}

std::uint64_t seed_of_graph(std::uint64_t seed, std::uint64_t recipe, std::uint64_t number) {
  return Random(seed, recipe << 32 | number)();
}

void clear_for_data_set(const fs::path& folder) {
  if (exists(folder) && !is_directory(folder)) throw Error("{} is not a folder", folder.string());
  make_folder(folder);
  const std::optional<Manifest> earlier = read_manifest(folder);
  if (!earlier && !is_empty(folder)) {
    throw Error("{} holds other files; choose a new or empty folder", folder.string());
  }
  for (std::size_t number = 0; earlier && number < earlier->count; ++number) {
    remove(numbered_file(folder, number));
    remove(score_file_for(numbered_file(folder, number)));
  }
}

/// Writes the edge list and, unless there are none, the scores beside it.
void write_files(const fs::path& file, const Graph& graph, std::span<const double> scores,
                 Flush flush, const Context& context) {
  write_file(file, format_edge_list(graph, context), flush);
  if (scores.empty()) return;
  std::string lines;
  for (const Node node : graph.nodes()) {
    lines += fmt::format(FMT_COMPILE("{} {}\n"), node, scores[node]);
  }
  write_file(score_file_for(file), lines, flush);
}

}  // namespace

std::vector<LabelledGraph> generate_labelled(std::span<const GraphRecipe> recipes,
                                             std::uint64_t seed, const fs::path& cache,
                                             const Context& context) {
  std::vector<std::pair<const GraphRecipe*, std::uint64_t>> draws;
  for (std::size_t recipe = 0; recipe < recipes.size(); ++recipe) {
    for (std::size_t number = 0; number < recipes[recipe].count; ++number) {
      draws.emplace_back(&recipes[recipe], seed_of_graph(seed, recipe, number));
    }
  }
  std::vector<LabelledGraph> graphs(draws.size());
  for_each_graph("Generating", draws.size(), context, [&](std::size_t item, const Context& inner) {
    const auto [recipe, own_seed] = draws[item];
    graphs[item].graph = generate(*recipe, own_seed, inner);
    graphs[item].name = recipe->family->name;
  });
  add_missing_labels(graphs, cache, context);
  return graphs;
}

std::vector<LabelledGraph> read_data_set(const fs::path& folder, const ReadOptions& options,
                                         const Context& context, const fs::path& cache) {
  const std::vector<Entry> entries = list_entries(folder);
  ReadOptions reading = options;
  if (const std::optional<Manifest> manifest = read_manifest(folder)) {
    if (entries.size() < manifest->count) {
      throw Error("{} is incomplete: it holds {} of its {} graphs", folder.string(), entries.size(),
                  manifest->count);
    }
    reading = {.direction = manifest->directed ? Direction::directed : Direction::undirected,
               .length = manifest->lengths ? "3" : ""};
  }
  std::vector<LabelledGraph> graphs(entries.size());
  for_each_graph("Reading", entries.size(), context, [&](std::size_t item, const Context& inner) {
    const auto& [graph_file, score_file] = entries[item];
    NamedGraph read = read_graph(graph_file, reading, inner);
    graphs[item] = {.graph = std::move(read.graph), .name = name_of(graph_file)};
    if (score_file.empty()) return;
    graphs[item].betweenness =
        raw_betweenness(graphs[item].graph, read_scores(score_file, read.names), inner);
  });
  add_missing_labels(graphs, cache, context);
  return graphs;
}

void write_graph(const fs::path& file, const Graph& graph, Labels labels, const Context& context,
                 const Team& team) {
  std::vector<double> scores;
  if (labels == Labels::exact) {
    if (team.leads()) check_writable(file);
    scores = exact_run(graph, {.team = &team}, context);
  }
  if (team.leads()) write_files(file, graph, scores, Flush::now, context);
}

void write_data_set(const fs::path& folder, const GraphRecipe& recipe, std::uint64_t seed,
                    Labels labels, const Context& context, const Team& team) {
  if (team.leads()) {
    clear_for_data_set(folder);
    const Manifest manifest{recipe.count, recipe.direction != Orientation::none,
                            recipe.lengths != Lengths::none};
    write_file(folder / kManifestName, manifest.text());
  }
  team.meet();
  const Share share = team.share();
  const std::size_t own = (recipe.count + share.count - 1 - share.index) / share.count;
  for_each_graph("Generating", own, context, [&](std::size_t item, const Context& inner) {
    const std::size_t number = item * share.count + share.index;
    const Graph graph = generate(recipe, seed_of_graph(seed, 0, number), inner);
    const auto scores =
        labels == Labels::exact ? exact_betweenness(graph, inner) : std::vector<double>();
    write_files(numbered_file(folder, number), graph, scores, Flush::with_folder, inner);
  });
  flush_folder(folder);
  team.meet();
}

}  // namespace drbc
