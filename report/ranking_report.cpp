#include "report/ranking_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "infer/ranking.h"
#include "report/connections.h"
#include "report/page.h"
#include "report/text.h"

namespace drbc {
namespace {

constexpr std::size_t kMostDrawn = 30;
constexpr std::size_t kMostListed = 1000;

bool is_uncertain(const Estimate& estimate) {
  return estimate.has_intervals() && !estimate.is_exact();
}

std::span<const Node> first_of(std::span<const Node> nodes, std::size_t most) {
  return nodes.first(std::min(most, nodes.size()));
}

std::string numbered_name(const Ranking& ranking, std::size_t place) {
  const Node node = ranking.nodes[place];
  const std::string_view label = ranking.names.label(node);
  const std::string name = ranking.names.name(node);
  return fmt::format("#{} · {}", place + 1, label.empty() ? name : label);
}

Plot plot_scores(const Ranking& ranking, std::span<const Node> nodes,
                 const std::vector<std::string>& names) {
  const Estimate& estimate = ranking.estimate;
  const bool uncertain = is_uncertain(estimate);
  Series scores;
  for (const Node node : nodes) {
    const std::size_t place = scores.marks.size();
    Mark& mark = scores.marks.emplace_back(estimate.scores[node], place, names[place]);
    if (uncertain) mark.interval = estimate.interval(node);
  }
  return {
      .caption = fmt::format("The top {}{}", nodes.size(), uncertain ? ", with 90% intervals" : ""),
      .x = {.label = estimate.has_intervals() ? "Betweenness" : "Score"},
      .y = {.categories = names},
      .series = {scores}};
}

Table score_table(const Ranking& ranking) {
  const Estimate& estimate = ranking.estimate;
  const bool uncertain = is_uncertain(estimate);
  Table table{.header = {"Node", "Score"}};
  if (uncertain) table.header.insert(table.header.end(), {"Low", "High"});
  if (ranking.names.has_labels()) table.header.emplace_back("Id");
  for (const Node node : first_of(ranking.nodes, kMostListed)) {
    std::vector cells{numbered_name(ranking, table.rows.size()), readable(estimate.scores[node])};
    if (uncertain) {
      const auto [low, high] = estimate.interval(node);
      cells.insert(cells.end(), {readable(low), readable(high)});
    }
    if (ranking.names.has_labels()) cells.push_back(ranking.names.name(node));
    table.rows.push_back({std::move(cells)});
  }
  if (table.rows.size() < ranking.nodes.size()) {
    table.caption =
        fmt::format("The first {} of {}", readable(kMostListed), readable(ranking.nodes.size()));
  }
  return table;
}

}  // namespace

std::string ranking_as_html(const Ranking& ranking, const NamedGraph& read, std::string_view name,
                            const Context& context) {
  Page page(fmt::format("Top nodes of {}", name));
  page.paragraph(fmt::format("Read {}. Method: {}{}.", describe(read), ranking.method,
                             ranking.options.normalize ? ", normalised" : ""));
  note_trust(ranking.estimate, ranking.nodes,
             {.on_note = [&](std::string_view trust) { page.notice(trust); }});
  const std::span<const Node> drawn = first_of(ranking.nodes, kMostDrawn);
  std::vector<std::string> names;
  while (names.size() < drawn.size()) names.push_back(numbered_name(ranking, names.size()));
  page.plots(
      {plot_scores(ranking, drawn, names), plot_connections(read.graph, drawn, names, context)});
  page.table(score_table(ranking));
  return page.html();
}

}  // namespace drbc
