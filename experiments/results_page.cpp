#include "experiments/results_page.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "experiments/measures.h"
#include "report/page.h"
#include "report/text.h"

namespace drbc {
namespace {

using Rows = std::vector<const Json*>;

/// With more test sets than this, each is a row of its table.
constexpr std::size_t kMostColumns = 6;

constexpr std::string_view kIntroduction =
    "Accuracy and tau are in percent: the mean, and after ± the standard deviation, over a test "
    "set's graphs. Rows marked as quoted were not run here. They come from Fan et al., CIKM 2019 "
    "(arXiv 1905.10418) or, for ABCDE, from Mirakyan, PeerJ Computer Science 7:e699, unless the "
    "experiment names another source, and their times are from other hardware.";

std::string label_of(const Json& row) {
  return row.at("name").get<std::string>() + (row.at("quoted") ? " (quoted)" : "");
}

std::string cell_of(const Json& row, const std::string& test, const Measure& measure) {
  if (!row.at("scores").contains(test) || !row["scores"][test].contains(measure.key)) return "–";
  std::vector<std::string> parts;
  for (const double value : row["scores"][test][measure.key]) {
    parts.push_back(measure.scale == 1 ? readable(value, 2)
                                       : fmt::format("{:.1f}", value * measure.scale));
  }
  return fmt::to_string(fmt::join(parts, " ± "));
}

/// The test sets on which any of the rows has scores, in order of appearance.
std::vector<std::string> tests_of(const Rows& rows) {
  std::vector<std::string> tests;
  for (const Json* row : rows) {
    for (const auto& [test, scores] : row->at("scores").items()) {
      if (std::ranges::find(tests, test) == tests.end()) tests.push_back(test);
    }
  }
  return tests;
}

Table transposed(const Table& table) {
  Table turned{.caption = table.caption, .header = {""}};
  for (std::size_t at = 1; at < table.header.size(); ++at) {
    turned.rows.push_back({{table.header[at]}});
  }
  for (const Table::Row& row : table.rows) {
    turned.header.push_back(row.cells[0]);
    for (std::size_t at = 1; at < row.cells.size(); ++at) {
      turned.rows[at - 1].cells.push_back(row.cells[at]);
    }
  }
  return turned;
}

Table table_of(const Rows& rows, const Measure& measure) {
  const std::vector<std::string> tests = tests_of(rows);
  Table table{.caption = std::string(measure.title), .header = {""}};
  table.header.insert(table.header.end(), tests.begin(), tests.end());
  for (const Json* row : rows) {
    table.rows.push_back({{label_of(*row)}, row->at("quoted")});
    for (const std::string& test : tests) {
      table.rows.back().cells.push_back(cell_of(*row, test, measure));
    }
  }
  return tests.size() > kMostColumns ? transposed(table) : table;
}

/// A quoted row follows the measured one of its name. If no test set is shared, they stand apart.
void add_tables(const Json& experiment, const Measure& measure, Page& page) {
  Rows measured;
  Rows quoted;
  Rows both;
  for (const Json& row : experiment.at("rows")) {
    if (row.at("scores").empty() || !row["scores"].front().contains(measure.key)) continue;
    (row.at("quoted") ? quoted : measured).push_back(&row);
    const auto twin = std::ranges::find_if(
        both, [&](const Json* other) { return other->at("name") == row.at("name"); });
    both.insert(twin == both.end() ? twin : twin + 1, &row);
  }
  const bool apart = tests_of(both).size() == tests_of(measured).size() + tests_of(quoted).size();
  for (const Rows& rows : apart ? std::vector<Rows>{measured, quoted} : std::vector<Rows>{both}) {
    if (!rows.empty()) page.table(table_of(rows, measure));
  }
}

Plot plot_curves(const Json& experiment, std::string caption, const char* key, double scale) {
  Plot plot{.caption = caption, .x = {"Step"}, .y = {std::move(caption)}};
  for (const Json& row : experiment.at("rows")) {
    if (!row.contains("training")) continue;
    Series& curve = plot.series.emplace_back(row.at("name"), Style::line);
    for (const Json& record : row["training"].at("log")) {
      curve.marks.push_back({record.at("step"), scale * record.at(key).get<double>()});
    }
  }
  return plot;
}

Plot plot_embeddings(const Json& row) {
  auto nodes = row.at("embeddings").get<std::vector<std::array<double, 3>>>();
  std::ranges::sort(nodes, {}, [](const auto& node) { return node[2]; });
  Series dots;
  for (const auto& [x, y, score] : nodes) {
    dots.marks.push_back({.x = x,
                          .y = y,
                          .tooltip = "Betweenness " + readable(score),
                          .shade = score > 0 ? std::sqrt(score / nodes.back()[2]) : 0});
  }
  return {label_of(row), {"First principal component"}, {"Second principal component"}, {dots}};
}

std::string how_it_ran(const Json& experiment) {
  std::set<int> steps;
  std::set<std::string> presets;
  for (const Json& row : experiment.at("rows")) {
    if (!row.contains("training")) continue;
    steps.insert(row["training"].at("log").back().at("step").get<int>());
    presets.insert(row["training"].at("preset").get<std::string>());
  }
  std::set<int> graphs;
  for (const Json& test : experiment.at("tests")) graphs.insert(test.at("graphs").get<int>());
  if (graphs.empty()) return "Nothing was measured: pass --graphs DIR to test on your own graphs.";
  const auto span = [](const std::set<int>& counts) {
    return readable(*counts.begin()) +
           (counts.size() > 1 ? " to " + readable(*counts.rbegin()) : "");
  };
  return fmt::format("{} on {}. Graphs in each test set: {}.{}",
                     experiment.at("scaled_down") ? "Scaled down, and run" : "Run",
                     experiment.at("hardware").get<std::string>(), span(graphs),
                     steps.empty() ? ""
                                   : fmt::format(" Training: {} steps, from the config “{}”.",
                                                 span(steps), fmt::join(presets, "”, “")));
}

void add_experiment(const Json& experiment, Page& page) {
  page.heading(experiment.at("title").get<std::string>());
  page.paragraph(experiment.at("about").get<std::string>());
  page.paragraph(how_it_ran(experiment));
  const auto shows = [&](std::string_view key) {
    return std::ranges::count(experiment.at("show"), Json(key)) > 0;
  };
  for (const Measure& measure : kMeasures) {
    if (shows(measure.key)) add_tables(experiment, measure, page);
  }
  std::vector<Plot> plots;
  if (shows("curves")) {
    plots = {plot_curves(experiment, "Validation top-1% accuracy", "top1", 100),
             plot_curves(experiment, "Training loss", "loss", 1),
             plot_curves(experiment, "Seconds elapsed", "seconds", 1)};
  }
  for (const Json& row : experiment.at("rows")) {
    if (row.contains("embeddings")) plots.push_back(plot_embeddings(row));
  }
  page.plots(plots);
}

}  // namespace

std::string results_as_html(const Json& results) {
  const Json& experiments = results.at("experiments");
  Page page("DrBC: measured and published results");
  if (std::ranges::any_of(experiments,
                          [](const Json& each) -> bool { return each.at("scaled_down"); })) {
    page.notice(
        "This is a scaled-down run, with fewer or smaller graphs or shorter training than the "
        "paper's. Each experiment says what it used; drbc reproduce --full uses the paper's "
        "sizes.");
  }
  page.paragraph(kIntroduction);
  for (const Json& experiment : experiments) add_experiment(experiment, page);
  return page.html();
}

}  // namespace drbc
