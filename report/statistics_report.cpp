#include "report/statistics_report.h"

#include <fmt/ranges.h>

#include <bit>

#include "report/page.h"
#include "report/text.h"

namespace drbc {
namespace {

std::vector<Table::Row> summary_rows(const Statistics& of) {
  return {
      {{"Nodes", readable(of.nodes)}},
      {{of.directed ? "Directed edges" : "Edges", readable(of.edges)}},
      {{"Mean degree", readable(of.mean_degree)}},
      {{of.directed ? "Weak components" : "Components", readable(of.components)}},
      {{"Largest component", readable(of.largest_component)}},
      {{"Mean clustering", readable(of.mean_clustering)}},
      {{"Transitivity", readable(of.transitivity)}},
      {{"Mean path length", (of.sampled() ? "about " : "") + readable(of.mean_path_length)}},
      {{"Diameter", (of.sampled() ? "at least " : "") + readable(of.diameter)}},
  };
}

std::string how_measured(const Statistics& of) {
  return fmt::format("Distances are in {} and were {}.", of.weighted ? "edge lengths" : "hops",
                     of.sampled() ? fmt::format("sampled from {} nodes", readable(of.sources))
                                  : "measured from every node");
}

std::vector<Table::Row> degree_rows(const Statistics& of) {
  std::map<Node, Node> by_range;
  for (const auto [degree, count] : of.degree_counts) by_range[std::bit_floor(degree)] += count;
  std::vector<Table::Row> rows;
  for (const auto [low, count] : by_range) {
    const std::string high = low < 2 ? "" : " to " + readable(2.0 * low - 1);
    rows.push_back({{readable(low) + high, readable(count)}});
  }
  return rows;
}

std::string as_lines(const std::vector<Table::Row>& rows) {
  std::string text;
  for (const Table::Row& row : rows) text += fmt::format("{:20}  {}\n", row.cells[0], row.cells[1]);
  return text;
}

}  // namespace

std::string statistics_as_text(const Statistics& statistics) {
  return fmt::format("{}{}\n\n{}{}", as_lines(summary_rows(statistics)), how_measured(statistics),
                     as_lines({{{"Degree", "Nodes"}}}), as_lines(degree_rows(statistics)));
}

std::string statistics_as_json(const Statistics& statistics) {
  const Statistics& of = statistics;
  std::vector<std::string> counts;
  counts.reserve(of.degree_counts.size());
  for (const auto [degree, count] : of.degree_counts) {
    counts.push_back(fmt::format(R"("{}": {})", degree, count));
  }
  return fmt::format(
      R"({{"nodes": {}, "edges": {}, "directed": {}, "weighted": {}, "mean_degree": {}, )"
      R"("components": {}, "largest_component": {}, "mean_clustering": {}, "transitivity": {}, )"
      R"("mean_path_length": {}, "diameter": {}, "sampled": {}, "sources": {}, )"
      R"("degree_distribution": {{{}}}}})"
      "\n",
      of.nodes, of.edges, of.directed, of.weighted, of.mean_degree, of.components,
      of.largest_component, of.mean_clustering, of.transitivity, of.mean_path_length, of.diameter,
      of.sampled(), of.sources, fmt::join(counts, ", "));
}

std::string statistics_as_html(const Statistics& statistics, std::string_view name) {
  Series counts;
  Series tail{.style = Style::line};
  double at_least = statistics.nodes;
  for (const auto [degree, count] : statistics.degree_counts) {
    counts.marks.push_back(
        {1.0 * degree, 1.0 * count, fmt::format("degree {}: {}", degree, count)});
    tail.marks.push_back({1.0 * degree, at_least / statistics.nodes});
    at_least -= count;
  }
  const Axis degree{.label = "Degree", .logarithmic = true};

  Page page(fmt::format("Statistics of {}", name));
  page.table({.rows = summary_rows(statistics)});
  page.paragraph(how_measured(statistics));
  page.heading("Degree distribution");
  page.plots({{"Nodes of each degree", degree, {.label = "Nodes", .logarithmic = true}, {counts}},
              {"Nodes of each degree or more",
               degree,
               {.label = "Share of nodes", .logarithmic = true},
               {tail}}});
  page.table({.header = {"Degree", "Nodes"}, .rows = degree_rows(statistics)});
  return page.html();
}

}  // namespace drbc
