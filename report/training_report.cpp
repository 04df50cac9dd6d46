#include "report/training_report.h"

#include <fmt/format.h>

#include "report/page.h"
#include "report/text.h"

namespace drbc {
namespace {

constexpr std::pair<const char*, double Metrics::*> kMetrics[] = {
    {"Top-1%", &Metrics::top1},
    {"Top-5%", &Metrics::top5},
    {"Top-10%", &Metrics::top10},
    {"Tau-b", &Metrics::kendall_tau_b},
};

}  // namespace

std::string training_as_html(const TrainingResult& result) {
  Plot loss{
      "Training loss", {"Step"}, {"Mean since the last validation"}, {{.style = Style::line}}};
  Plot validation{"Validation", {"Step"}, {"Percent"}};
  Table table{.header = {"Step", "Seconds", "Loss"}};
  for (const TrainingRecord& record : result.records) {
    loss.series[0].marks.push_back({1.0 * record.step, record.loss});
    table.rows.push_back(
        {{readable(record.step), readable(record.seconds, 3), readable(record.loss)}});
  }
  for (const auto& [name, metric] : kMetrics) {
    Series& curve = validation.series.emplace_back(name, Style::line);
    table.header.emplace_back(name);
    for (const TrainingRecord& record : result.records) {
      const double percent = 100 * (record.validation.*metric);
      table.rows[curve.marks.size()].cells.push_back(fmt::format("{:.1f}", percent));
      curve.marks.push_back({1.0 * record.step, percent});
    }
  }
  Page page(fmt::format("Training of {}", result.model.string()));
  page.paragraph(fmt::format("The saved model is that of step {}, which did best in validation.",
                             readable(result.records[result.best].step)));
  page.plots({loss, validation});
  page.table(table);
  return page.html();
}

}  // namespace drbc
