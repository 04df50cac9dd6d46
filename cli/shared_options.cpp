#include "cli/shared_options.h"

#include <utility>

#include "graph/error.h"

namespace drbc::cli {
namespace {

/// For a flag that stands for one value of a setting.
template <class Value>
Target set_to(std::optional<Value>& setting, Value value) {
  return {[&setting, value](const std::string& /*text*/) { setting = value; }};
}

}  // namespace

void declare_method(OptionList& options, ScoreOptions& scoring) {
  options.group("Method");
  options.add("--method NAME", "auto is exact if that takes about a second, else model. One of",
              into_choice(scoring.method, method_names()));
  options.add("--model NAME|FILE", "The network: guided, paper or a file. Implies --method model",
              into(scoring.model));
  options.add("--probes N", "Effort of guided and sample (default 384 to 768, by the graph)",
              into_integer(scoring.sampling.probes, 1));
  declare_seed(options, scoring.sampling.seed);
}

void declare_input(OptionList& options, ReadOptions& reading) {
  // The reader checks the name, as it knows some formats by several.
  Target format = into(reading.format);
  format.choices = format_names();
  options.group("Input");
  options.add("--directed", "Read edges as one-way, whatever the file says",
              set_to(reading.direction, Direction::directed));
  options
      .add("--undirected", "Read edges as two-way, whatever the file says",
           set_to(reading.direction, Direction::undirected))
      .excludes = "--directed";
  options.add("--length COLUMN", "Edge distances, by name or 1-based position",
              into(reading.length));
  options
      .add("--strength COLUMN", "Tie strengths, whose inverse is the distance",
           into(reading.strength))
      .excludes = "--length";
  options.add("--format NAME", "Override the format; csv, tsv and txt mean edgelist. One of",
              format);
  options.add("--source COLUMN", "An edge list's column of first end points", into(reading.source));
  options.add("--target COLUMN", "Its column of second end points", into(reading.target));
  options.add("--header", "Its first row names the columns", set_to(reading.header, true));
  options.add("--no-header", "Its first row is an edge", set_to(reading.header, false)).excludes =
      "--header";
  options.add("--separator CHAR", "What parts its cells: a character, tab or space",
              into(reading.separator));
  options.add("--decimal-comma", "A weight such as 1,250 is one and a quarter",
              into(reading.decimal_comma));
}

void declare_report(OptionList& options, std::filesystem::path& report, std::string help) {
  // Insisting on the extension keeps a slip from overwriting a graph.
  const auto take = [&report](const std::string& value) {
    report = value;
    if (report.extension() != ".html" && report.extension() != ".htm") {
      throw UsageError("'{}' does not end in .html", value);
    }
  };
  options.add("--report FILE.html", std::move(help), {take});
}

}  // namespace drbc::cli
