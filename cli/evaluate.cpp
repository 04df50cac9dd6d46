#include "cli/commands.h"
#include "cli/shared_options.h"
#include "data/formats/scores.h"
#include "graph/error.h"
#include "infer/evaluation.h"
#include "infer/evaluation_writer.h"

namespace drbc::cli {
namespace {

struct Evaluate {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> truths;
  bool json = false;
  ScoreOptions scoring;
  ReadOptions reading;

  void declare(OptionList& options) {
    options.add("GRAPH", "Graph files, or - for standard input", into(files));
    options.add("--truth FILE", "True scores, once for each graph (default: compute them)",
                into(truths));
    options.add("--json", "Print one object, averaged over the graphs", into(json));
    declare_method(options, scoring);
    declare_input(options, reading);
  }

  void run(Console& console) const {
    if (!truths.empty() && truths.size() != files.size()) {
      throw UsageError("give --truth once for each graph, in the same order: {} for {} graphs",
                       truths.size(), files.size());
    }
    const Context& context = console.context();
    const Scorer scorer(scoring);
    std::vector<Evaluation> evaluations;
    for (std::size_t index = 0; index < files.size(); ++index) {
      const NamedGraph read = read_graph(files[index], reading, context);
      const std::string name = display_name(files[index]);
      context.note(fmt::format("{}: {}; method: {}", name, describe(read),
                               scorer.describe(scorer.method_for(read.graph, context))));
      const auto truth =
          truths.empty() ? std::vector<double>() : read_scores(truths[index], read.names);
      evaluations.push_back(evaluate(scorer, read.graph, truth, context));
      evaluations.back().graph = name;
    }
    const auto as_text = console.shows_results() ? evaluations_as_table : evaluations_as_tsv;
    console.print(json ? evaluations_as_json(evaluations) : as_text(evaluations));
  }
};

}  // namespace

Command evaluate_command() {
  return make_command<Evaluate>(
      {.name = "evaluate",
       .summary = "Score a method against the true betweenness",
       .example = "drbc evaluate graph.txt --model guided --truth exact.tsv"});
}

}  // namespace drbc::cli
