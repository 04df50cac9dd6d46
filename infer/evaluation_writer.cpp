#include "infer/evaluation_writer.h"

#include <fmt/format.h>

#include <vector>

#include "infer/quoting.h"

namespace drbc {
namespace {

Evaluation mean_of(std::span<const Evaluation> evaluations) {
  Evaluation mean{.method = evaluations.front().method, .graph = "mean"};
  std::vector<Metrics> metrics;
  for (const Evaluation& evaluation : evaluations) {
    metrics.push_back(evaluation.metrics);
    mean.seconds += evaluation.seconds / evaluations.size();
    if (evaluation.method != mean.method) mean.method = "auto";
  }
  mean.metrics = mean_of(metrics);
  return mean;
}

std::vector<Evaluation> with_mean(std::span<const Evaluation> evaluations) {
  std::vector<Evaluation> rows(evaluations.begin(), evaluations.end());
  if (rows.size() > 1) rows.push_back(mean_of(evaluations));
  return rows;
}

std::string json_members(const Evaluation& evaluation) {
  const auto [top1, top5, top10, tau_a, tau_b] = evaluation.metrics;
  return fmt::format(R"("method": "{}", "top1": {}, "top5": {}, "top10": {}, )"
                     R"("kendall_tau_a": {}, "kendall_tau_b": {}, "seconds": {})",
                     evaluation.method, top1, top5, top10, tau_a, tau_b, evaluation.seconds);
}

}  // namespace

std::string evaluations_as_json(std::span<const Evaluation> evaluations) {
  std::string graphs;
  for (const Evaluation& evaluation : evaluations) {
    graphs += fmt::format(R"({}{{"graph": {}, {}}})", graphs.empty() ? "" : ", ",
                          json_string(evaluation.graph), json_members(evaluation));
  }
  return fmt::format("{{{}, \"graphs\": [{}]}}\n", json_members(mean_of(evaluations)), graphs);
}

std::string evaluations_as_tsv(std::span<const Evaluation> evaluations) {
  std::string text = "graph\tmethod\ttop1\ttop5\ttop10\tkendall_tau_a\tkendall_tau_b\tseconds\n";
  for (const Evaluation& row : with_mean(evaluations)) {
    const auto [top1, top5, top10, tau_a, tau_b] = row.metrics;
    text +=
        fmt::format("{}\t{}\t{:.6f}\t{:.6f}\t{:.6f}\t{:.6f}\t{:.6f}\t{:.6f}\n", tsv_cell(row.graph),
                    row.method, top1, top5, top10, tau_a, tau_b, row.seconds);
  }
  return text;
}

std::string evaluations_as_table(std::span<const Evaluation> evaluations) {
  std::string text = " top-1%   top-5%  top-10%    tau-a    tau-b   seconds  graph\n";
  for (const Evaluation& row : with_mean(evaluations)) {
    const auto [top1, top5, top10, tau_a, tau_b] = row.metrics;
    for (const double metric : {top1, top5, top10, tau_a, tau_b}) {
      text += fmt::format("{:7.1f}  ", 100 * metric);
    }
    text += fmt::format("{:8.3f}  {}\n", row.seconds, printable(row.graph));
  }
  return text;
}

}  // namespace drbc
