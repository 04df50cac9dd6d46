#include "experiments/reproduce.h"

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "data/generators/generate.h"
#include "graph/error.h"

namespace drbc::cli {
namespace {

struct Reproduce {
  ReproduceOptions chosen;
  bool plan_only = false;

  void declare(OptionList& options) {
    options.add("-o,--output DIR", "Where to write; a stopped run goes on from there",
                into(chosen.folder));
    options.add("--only NAME", "Run just this shipped experiment or JSON file; may be repeated",
                into(chosen.only));
    options.add("--graphs DIR", "Real graphs, with or without score files", into(chosen.graphs));
    declare_seed(options, chosen.seed);
    options.group("Effort");
    options.add("--full", "Use the paper's sizes, counts and training settings", into(chosen.full));
    options.add("--preset CONFIG", "Train from this preset or file instead", into(chosen.preset));
    options.add("--test-graphs N", "Test on at most N graphs of each kind",
                into_integer(chosen.most_test_graphs, 1, kMaxGraphs));
    options.add("--plan", "Only check the experiments and print the expected time",
                into(plan_only));
    declare_input(options, chosen.reading);
  }

  void run(Console& console) const {
    const Context& context = console.context();
    if (chosen.folder.empty() && !plan_only) throw UsageError("-o DIR is required");
    const std::string plan = plan_reproduction(chosen, context);
    if (plan_only) return console.print(plan + '\n');
    context.note(plan);
    reproduce(chosen, context);
    context.note(
        fmt::format("Wrote {} and results.json", (chosen.folder / "report.html").string()));
  }
};

}  // namespace

Command reproduce_command() {
  return make_command<Reproduce>({.name = "reproduce",
                                  .summary = "Run the paper's experiments and write a report",
                                  .example = "drbc reproduce -o results --only size"});
}

}  // namespace drbc::cli
