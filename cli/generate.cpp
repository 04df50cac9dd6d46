#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "cli/commands.h"
#include "data/data_set.h"
#include "data/formats/edge_list_writer.h"
#include "graph/error.h"

namespace drbc::cli {
namespace {

std::string option_for(std::string_view key) {
  std::string name(key);
  std::ranges::replace(name, '_', '-');
  return (name.size() == 1 ? "-" : "--") + name;
}

/// Turns `4` or `2:8` into a config's `4` or `[2, 8]`.
std::string range_as_json(const std::string& text) {
  const auto number = [](const std::string& part) {
    return parse_number(part, 0, std::numeric_limits<double>::max());
  };
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) return fmt::to_string(number(text));
  return fmt::format("[{}, {}]", number(text.substr(0, colon)), number(text.substr(colon + 1)));
}

/// Each meaning and default that a parameter has, with the families that differ from the rest.
std::string help_for(std::string_view key) {
  std::map<std::string, std::vector<std::string_view>> users;
  for (const Family& family : families()) {
    for (const Parameter& parameter : parameters_of(family)) {
      if (parameter.name != key) continue;
      const std::string fallback = parameter.replaces.empty()
                                       ? fmt::format("default {}", parameter.fallback)
                                       : "in place of " + option_for(parameter.replaces);
      users[fmt::format("{} ({})", parameter.help, fallback)].push_back(family.name);
    }
  }
  std::vector<std::string> lines;
  for (const auto& [meaning, names] : users) {
    const bool usual = 2 * names.size() > families().size();
    lines.insert(usual ? lines.begin() : lines.end(),
                 usual ? meaning : fmt::format("{}: {}", fmt::join(names, ", "), meaning));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

struct Generate {
  std::string family;
  std::filesystem::path output = "-";
  std::optional<std::size_t> count;
  bool labels = false;
  std::uint64_t seed = kDefaultSeed;
  std::string direction{kOrientationNames.front()};
  std::string lengths{kLengthsNames.front()};
  bool largest_component = false;
  /// The JSON value of each parameter that was given.
  std::map<std::string_view, std::string> values;

  void declare(OptionList& options) {
    std::string kinds;
    for (const Family& each : families()) kinds += fmt::format("{}: {}\n", each.name, each.summary);
    options.add("FAMILY", kinds + "One of", into_choice(family, family_names()));
    options.add("-o,--output PATH", "The edge list, or with --count a folder", into(output));
    options.add("--count N", "Write a folder of N graphs", into_integer(count, 1, kMaxGraphs));
    options.add("--labels", "Write exact scores beside each graph, as NAME_score.txt",
                into(labels));
    declare_seed(options, seed);
    options.add("--direction NAME", "Which way one-way edges run",
                into_choice(direction, {kOrientationNames.begin(), kOrientationNames.end()}));
    options.add("--lengths NAME", "Adds a third column",
                into_choice(lengths, {kLengthsNames.begin(), kLengthsNames.end()}));
    options.add("--largest-component", "Keep only the largest component", into(largest_component));

    options.group("Parameters, each a number or a range LOW:HIGH to draw from");
    std::set<std::string_view> declared;
    for (const Family& each : families()) {
      for (const Parameter& parameter : parameters_of(each)) {
        const std::string_view key = parameter.name;
        if (!declared.insert(key).second) continue;
        options.add(option_for(key) + (parameter.whole ? " N" : " X"), help_for(key),
                    {[this, key](const std::string& text) { values[key] = range_as_json(text); }});
      }
    }
  }

  /// Goes by way of a config's recipe, so that both have the same defaults and checks.
  [[nodiscard]] GraphRecipe recipe() const {
    std::string json = fmt::format(
        R"({{"family": "{}", "count": {}, "direction": "{}", "lengths": "{}", "largest_component": {})",
        family, count.value_or(1), direction, lengths, largest_component);
    for (const auto& [key, value] : values) json += fmt::format(R"(, "{}": {})", key, value);
    try {
      Settings settings(std::string_view(json + '}'), family);
      GraphRecipe recipe = read_recipe(settings);
      for (const auto& [key, value] : values) {
        if (!recipe.ranges.contains(key)) throw Error("{} takes no {}", family, option_for(key));
      }
      return recipe;
    } catch (const Error& error) {
      throw UsageError("{}", error.what());
    }
  }

  void run(Console& console) const {
    const std::unique_ptr<Team> team = console.join_team();
    const Context& context = console.context();
    if (output == "-" && (count || labels)) throw UsageError("--count and --labels need -o PATH");
    if (output.extension() == ".gz")
      throw UsageError("graphs are written as plain text, not as .gz");
    const Labels labelling = labels ? Labels::exact : Labels::none;
    if (count) {
      write_data_set(output, recipe(), seed, labelling, context, *team);
      return context.note(fmt::format("Wrote {} graphs to {}", *count, output.string()));
    }
    const Graph graph = generate(recipe(), seed, context);
    if (labels) {
      write_graph(output, graph, labelling, context, *team);
    } else if (team->leads()) {
      console.save(output, format_edge_list(graph, context));
    }
    const std::string flags = std::string(graph.directed() ? " --directed" : "") +
                              (graph.weighted() ? " --length 3" : "");
    context.note(fmt::format("Wrote {} nodes and {} edges{}{}", graph.node_count(),
                             graph.edge_count(), flags.empty() ? "" : "; read them with", flags));
  }
};

}  // namespace

Command generate_command() {
  return make_command<Generate>(
      {.name = "generate",
       .summary = "Draw a random graph, or a labelled data set",
       .example = "drbc generate powerlaw-cluster --nodes 5000 -m 4 -p 0.05 -o graph.txt"});
}

}  // namespace drbc::cli
