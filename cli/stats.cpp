#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "data/output_file.h"
#include "report/statistics_report.h"

namespace drbc::cli {
namespace {

struct Stats {
  std::filesystem::path file;
  std::filesystem::path report;
  bool json = false;
  StatisticsOptions sampling;
  ReadOptions reading;

  void declare(OptionList& options) {
    options.add("GRAPH", "A graph's file, or - for standard input", into(file));
    options.add("--json", "Print one JSON object", into(json));
    declare_report(options, report, "Also draw the degree distribution");
    options.add("--sources N", "Nodes to measure distances from; 0 is as many as is quick",
                into_integer(sampling.sources));
    declare_seed(options, sampling.seed);
    declare_input(options, reading);
  }

  void run(Console& console) const {
    const Context& context = console.context();
    if (!report.empty()) check_writable(report);
    const NamedGraph read = read_graph(file, reading, context);
    context.note(fmt::format("Read {}", describe(read)));
    const Statistics statistics = measure_statistics(read.graph, sampling, context);
    console.print(json ? statistics_as_json(statistics) : statistics_as_text(statistics));
    if (!report.empty()) {
      console.save(report, statistics_as_html(statistics, display_name(file.filename())));
    }
  }
};

}  // namespace

Command stats_command() {
  return make_command<Stats>({.name = "stats",
                              .summary = "Describe a graph's degrees, distances and clustering",
                              .example = "drbc stats proteins.tsv --report proteins.html"});
}

}  // namespace drbc::cli
