#include "data/formats/read_graph.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "data/formats/format.h"
#include "data/formats/table/dialect.h"

namespace drbc {
namespace {

using namespace formats;

/// Null if the options leave the format open.
const Format* chosen_format(const ReadOptions& options) {
  if (options.format.empty()) return nullptr;
  std::string name = folded(options.format);
  if (is_one_of(name, {{"csv", "tsv", "txt", "edges"}})) name = edge_list_format().name;
  for (const Format& format : all_formats()) {
    if (folded(format.name) == name) return &format;
  }
  throw UsageError("there is no format {}; the formats are {}", excerpt(options.format),
                   fmt::join(format_names(), ", "));
}

void validate(const ReadOptions& options) {
  if (!options.length.empty() && !options.strength.empty()) {
    throw UsageError("--length and --strength cannot be used together");
  }
  if (options.source.empty() != options.target.empty()) {
    throw UsageError("--source and --target must be given together");
  }
  if (!options.separator.empty()) separator_named(options.separator);
  chosen_format(options);
}

const Format& format_of(const TextFile& file, const ReadOptions& options) {
  const bool describes_table =
      !options.source.empty() || options.header || !options.separator.empty();
  const Format* format = chosen_format(options);
  if (format == nullptr) {
    format = &*std::ranges::find_if(all_formats(), [&](const Format& candidate) {
      const bool is_overruled =
          describes_table && candidate.table_options == TableOptions::overrule;
      return !is_overruled && candidate.recognizes(file);
    });
  }
  if (describes_table && format->table_options != TableOptions::apply) {
    throw UsageError(
        "--source, --target, --header and --separator are for edge lists, but the format of {} is "
        "{}",
        file.name(), format->name);
  }
  return *format;
}

std::string describe_unused(std::span<const std::string> titles) {
  constexpr std::size_t kListed = 3;
  std::vector<std::string> listed;
  for (const std::string& title : titles.first(std::min(kListed, titles.size()))) {
    listed.push_back(is_whole(title) ? title : excerpt(title));
  }
  if (titles.size() > kListed) listed.push_back(fmt::format("{} more", titles.size() - kListed));
  return fmt::format("unused weight column{} {} (see --length and --strength)",
                     titles.size() == 1 ? "" : "s", fmt::join(listed, ", "));
}

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format& format : all_formats()) names.emplace_back(format.name);
  std::ranges::sort(names);
  return names;
}

NamedGraph read_graph(const std::filesystem::path& path, const ReadOptions& options,
                      const Context& context) {
  validate(options);
  return read_graph(TextFile(path, context), options, context);
}

NamedGraph read_graph(const TextFile& file, const ReadOptions& options, const Context& context) {
  validate(options);
  try {
    if (trim(file.text()).empty()) throw TextError(nullptr, "is empty");
    const Format& format = format_of(file, options);
    GraphDraft draft(file.text().size(), options, context);
    format.read(file, draft);
    return std::move(draft).finish(format.name);
  } catch (const TextError& error) {
    file.fail(error.where(), error.what());
  }
}

std::string describe(const NamedGraph& read) {
  const auto& [graph, names, summary] = read;
  std::string line = fmt::format("{}, {}, {}", counted(graph.node_count(), "node"),
                                 counted(graph.edge_count(), "edge"),
                                 graph.directed() ? "directed" : "undirected");
  if (graph.weighted()) line += ", weighted";
  if (summary.loops_dropped > 0) line += ", " + counted(summary.loops_dropped, "loop") + " dropped";
  if (summary.duplicates_merged > 0) {
    line += ", " + counted(summary.duplicates_merged, "duplicate") + " merged";
  }
  for (const std::string& remark : summary.remarks) line += ", " + remark;
  if (!summary.unused_weights.empty()) line += ", " + describe_unused(summary.unused_weights);
  return line;
}

}  // namespace drbc
