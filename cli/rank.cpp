#include <limits>
#include <optional>

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "data/output_file.h"
#include "graph/error.h"
#include "infer/order.h"
#include "infer/ranking.h"
#include "infer/ranking_writer.h"
#include "report/ranking_report.h"

namespace drbc::cli {
namespace {

constexpr std::size_t kDefaultTop = 20;

struct Rank {
  std::filesystem::path file;
  std::filesystem::path output;
  std::filesystem::path report;
  std::optional<Top> top;
  ScoreOptions scoring;
  ReadOptions reading;

  void declare(OptionList& options) {
    options.add("GRAPH", "A graph's file, or - for standard input", into(file));
    options.group("Output");
    options.add("--top N|P%|all",
                fmt::format("How many nodes (default {}, or all with -o)", kDefaultTop),
                {[this](const std::string& text) { top = Top::parse(text); }});
    options.add("-o,--output FILE", "Write a .tsv, .csv or .json file", into(output));
    declare_report(options, report, "Also draw the top nodes and how they connect");
    options.add("--intervals", "Add a 90% interval for each score", into(scoring.intervals));
    options.add("--normalize", "Divide by the number of pairs, as NetworkX does",
                into(scoring.normalize));
    declare_method(options, scoring);
    options.add("--checkpoint PATH", "Save an exact run's progress there, and go on from it",
                into(scoring.exact.checkpoint));
    options.add("--checkpoint-every SECONDS", "How often to save it",
                into_number(scoring.exact.checkpoint_every, 0, std::numeric_limits<double>::max()));
    declare_input(options, reading);
  }

  [[nodiscard]] RankingFormat checked_format(const Console& console) const {
    if (output.empty()) return console.shows_results() ? RankingFormat::table : RankingFormat::tsv;
    const RankingFormat format = ranking_format_of(output);
    if (std::error_code absent; equivalent(output, file, absent)) {
      throw UsageError("the output would overwrite the graph {}", file.string());
    }
    if (output != "-") check_writable(output);
    return format;
  }

  void check_checkpoint() const {
    const std::filesystem::path& checkpoint = scoring.exact.checkpoint;
    if (checkpoint.empty()) {
      if (scoring.exact.checkpoint_every == ExactRunOptions().checkpoint_every) return;
      throw UsageError("--checkpoint-every needs --checkpoint");
    }
    const auto is_checkpoint = [&](const std::filesystem::path& other) {
      return !other.empty() &&
             weakly_canonical(absolute(other)) == weakly_canonical(absolute(checkpoint));
    };
    if (is_checkpoint("-") || is_checkpoint(output) || is_checkpoint(report) ||
        is_other(checkpoint)) {
      throw UsageError("the checkpoint needs a file of its own");
    }
    check_writable(checkpoint);
  }

  void run(Console& console) const {
    const std::unique_ptr<Team> team = console.join_team();
    if (team->share().count > 1 && file == "-") {
      throw UsageError("each rank reads the graph, so it cannot come from standard input");
    }
    const Context& context = console.context();
    RankingFormat format{};
    if (team->leads()) {
      format = checked_format(console);
      if (!report.empty()) check_writable(report);
      check_checkpoint();
    }
    ScoreOptions shared = scoring;
    shared.exact.team = team.get();
    const Scorer scorer(shared);
    const NamedGraph read = read_graph(file, reading, context);
    const Method& method = scorer.method_for(read.graph, context);
    context.note(fmt::format("Read {}; method: {}", describe(read), scorer.describe(method)));

    const Estimate estimate = scorer.score(read.graph, method, context);
    if (!team->leads()) return;
    const Top wanted = top.value_or(output.empty() ? Top(kDefaultTop) : Top());
    const std::vector<Node> best = best_nodes(estimate.scores, wanted.of(read.graph.node_count()));
    const Ranking ranking{best, estimate, read.names, method.name, scoring};
    console.save(output.empty() ? "-" : output, format_ranking(ranking, format, context));
    if (!report.empty()) {
      console.save(report, ranking_as_html(ranking, read, display_name(file.filename()), context));
    }
    note_trust(estimate, best, context);
  }
};

}  // namespace

Command rank_command() {
  return make_command<Rank>(
      {.name = "rank",
       .summary = "Rank a graph's nodes by betweenness",
       .example = "drbc rank streets.csv --length metres --top 1% -o top.csv"});
}

}  // namespace drbc::cli
